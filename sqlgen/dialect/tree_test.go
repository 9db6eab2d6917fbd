package dialect_test

import (
	"testing"

	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

func TestStatementsArePrinted(t *testing.T) {
	d := dialect.Trino
	a := d.Column("a")
	t1 := sqltree.Table{SQL: "t1"}
	all := []sqltree.Item{sqltree.All}
	plain := sqltree.Select{Items: all, From: t1}
	for name, c := range map[string]struct {
		body sqltree.Body
		want string
	}{
		"every clause": {
			sqltree.Select{
				Distinct: true,
				Items:    []sqltree.Item{sqltree.As(a, "a"), sqltree.As(a, `b"c`)},
				From:     t1,
				Where:    []sqltree.Expr{sqltree.Raw("x"), sqltree.Raw("y")},
				GroupBy:  &sqltree.Grouping{Keys: []sqltree.Expr{a, a}, Subtotals: sqltree.EachKey},
				Having:   []sqltree.Expr{sqltree.Raw("z")},
				OrderBy:  []sqltree.Order{{Value: a, Descending: true, Nulls: sqltree.NullsLast}, {Value: a}},
				Slice:    sqltree.Slice{Offset: 2, Limited: true},
			},
			`SELECT DISTINCT "a", "a" AS "b""c"
FROM t1
WHERE x
  AND y
GROUP BY GROUPING SETS (("a"), ("a"))
HAVING z
ORDER BY "a" DESC NULLS LAST, "a"
OFFSET 2
LIMIT 0`,
		},
		"one group without columns": {
			sqltree.Select{From: t1, GroupBy: sqltree.GroupBy()},
			"SELECT 1 AS weft_one\nFROM t1\nGROUP BY ()",
		},
		"nested parts are indented, and a person's text is not": {
			sqltree.Statement{
				With: []sqltree.CTE{
					{Name: "both", Body: sqltree.Union{plain, plain}, Stored: true},
					{Name: "own", Body: sqltree.UserQuery{SQL: "SELECT 'x\ny'", Columns: []string{"a"}}},
					{Name: "file", Body: sqltree.Select{Items: all, Layout: sqltree.Tall, From: sqltree.Function{"read(", "  'x\ny')"}}},
				},
				Body: sqltree.Select{Items: all, From: sqltree.Subquery{Body: plain, Alias: "inner"}},
			},
			`WITH "both" AS MATERIALIZED (
  SELECT *
  FROM t1
  UNION ALL
  SELECT *
  FROM t1
),
"own" AS (
  SELECT * FROM (
SELECT 'x
y'
  ) AS "query"("a")
),
"file" AS (
  SELECT
    *
  FROM read(
    'x
y')
)
SELECT *
FROM (
  SELECT *
  FROM t1
) AS "inner"`,
		},
		"items of an array": {
			sqltree.Select{Items: all, From: sqltree.Join{
				Left: t1, Kind: sqltree.CrossJoin, Right: sqltree.Unnest{Arrays: []sqltree.Expr{a}, Alias: "u", Columns: []string{"v", "n"}},
			}},
			"SELECT *\n" + `FROM t1 CROSS JOIN UNNEST((transform("a", item -> ROW(item)))) WITH ORDINALITY AS "u"("v", "n")`,
		},
	} {
		if got := d.SQL(c.body); got != c.want {
			t.Errorf("%s:\n%s\nwant\n%s", name, got, c.want)
		}
	}
}
