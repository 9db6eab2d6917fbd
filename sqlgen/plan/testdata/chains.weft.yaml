# Chains whose values would multiply if a server pasted each into the next.
steps:
  - name: doubling
    source: customers
    target_columns:
      - {target: v0, source: id, output: false}
      - {target: v1, expression: "func.coalesce(result.v0, result.v0)", output: false}
      - {target: v2, expression: "func.coalesce(result.v1, result.v1)", output: false}
      - {target: v3, expression: "func.coalesce(result.v2, result.v2)", output: false}
      - {target: v4, expression: "func.coalesce(result.v3, result.v3)", output: false}
      - {target: v5, expression: "func.coalesce(result.v4, result.v4)", output: false}
      - {target: v6, expression: "func.coalesce(result.v5, result.v5)", output: false}
      - {target: v7, expression: "func.coalesce(result.v6, result.v6)", output: false}
      - {target: v8, expression: "func.coalesce(result.v7, result.v7)", output: false}
      - {target: v9, expression: "func.coalesce(result.v8, result.v8)", output: false}
      - {target: v10, expression: "func.coalesce(result.v9, result.v9)", output: false}
      - {target: v11, expression: "func.coalesce(result.v10, result.v10)", output: false}
      - {target: v12, expression: "func.coalesce(result.v11, result.v11)", output: false}
      - {target: last, expression: result.v12, dtype: bigint}

  - name: long
    source: customers
    target_columns:
      - {target: v0, source: name, output: false}
      - {target: v1, expression: func.lower(result.v0), output: false}
      - {target: v2, expression: func.lower(result.v1), output: false}
      - {target: v3, expression: func.lower(result.v2), output: false}
      - {target: v4, expression: func.lower(result.v3), output: false}
      - {target: v5, expression: func.lower(result.v4), output: false}
      - {target: v6, expression: func.lower(result.v5), output: false}
      - {target: v7, expression: func.lower(result.v6), output: false}
      - {target: v8, expression: func.lower(result.v7), output: false}
      - {target: v9, expression: func.lower(result.v8), output: false}
      - {target: v10, expression: func.lower(result.v9), output: false}
      - {target: v11, expression: func.lower(result.v10), output: false}
      - {target: v12, expression: func.lower(result.v11), output: false}
      - {target: v13, expression: func.lower(result.v12), output: false}
      - {target: v14, expression: func.lower(result.v13), output: false}
      - {target: v15, expression: func.lower(result.v14), output: false}
      - {target: v16, expression: func.lower(result.v15), output: false}
      - {target: v17, expression: func.lower(result.v16), output: false}
      - {target: v18, expression: func.lower(result.v17), output: false}
      - {target: v19, expression: func.lower(result.v18), output: false}
      - {target: v20, expression: func.lower(result.v19), output: false}
      - {target: v21, expression: func.lower(result.v20), output: false}
      - {target: v22, expression: func.lower(result.v21), output: false}
      - {target: v23, expression: func.lower(result.v22), output: false}
      - {target: v24, expression: func.lower(result.v23), output: false}
      - {target: v25, expression: func.lower(result.v24), output: false}
      - {target: v26, expression: func.lower(result.v25), output: false}
      - {target: last, expression: result.v26}

  - name: lossy
    source: customers
    target_columns:
      - {target: v0, source: name, output: false}
      - {target: n1, expression: result.v0, dtype: integer, output: false}
      - {target: v1, expression: result.n1, dtype: text, output: false}
      - {target: n2, expression: result.v1, dtype: integer, output: false}
      - {target: v2, expression: result.n2, dtype: text, output: false}
      - {target: n3, expression: result.v2, dtype: integer, output: false}
      - {target: v3, expression: result.n3, dtype: text, output: false}
      - {target: last, expression: result.v3}
