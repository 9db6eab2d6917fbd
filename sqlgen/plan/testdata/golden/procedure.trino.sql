-- crates: error: a procedure step is not available on Trino. Call a function in an expression, or use another engine

