package runner_test

import (
	"fmt"
	"testing"

	"weft/runner"
)

var sides = files{
	"l.csv":     "id,l\n1,a\n2,b\n",
	"r.csv":     "id,r\n2,c\n3,d\n",
	"s.csv":     "id,s\n3,e\n4,f\n",
	"codes.csv": "id,r\n002,c\nX,d\nY,e\n",
	"none.csv":  "id,r\n",
}

func joining(second, joinType, more string) string {
	return fmt.Sprintf(`{kind: join, sources: [{source: l.csv, alias: a},
		{source: %s, alias: b, join_type: %s, join_map: [{a_column: id, b_column: id}]}], %s}`, second, joinType, more)
}

func TestAnOuterJoinKeepsTheKeyOfEitherSide(t *testing.T) {
	chain := func(key string) string {
		return `{kind: join, target_columns: [{target: id, source: id, sort: asc}, {target: s, source: s}], sources: [{source: l.csv, alias: a},
			{source: r.csv, alias: b, join_type: full, join_map: [{a_column: id, b_column: id}]},
			{source: s.csv, join_type: full, join_map: [{a_column: ` + key + `, b_column: id}]}]}`
	}
	play(t, sides, []scenario{
		{name: "passing through", flow: joining("r.csv", "full", ""), rows: "id,l,id (#2),r; 1,a,∅,∅; 2,b,2,c; 3,∅,3,d"},
		{name: "right", flow: joining("r.csv", "right", ""), rows: "id,l,id (#2),r; 2,b,2,c; 3,∅,3,d"},
		{name: "carried", flow: joining("r.csv", "right", "target_columns: [{target: r, source: r}], carry_columns: true"), rows: "r,id,l,id (#2); c,2,b,2; d,3,∅,3"},
		{
			name: "by its bare name, and not by its table's",
			flow: joining("r.csv", "full", `source_where: id > 1, target_columns: [{target: k, source: id}, {target: e, expression: id * 2},
				{target: own, source: a.id}, {target: too, expression: a.id}]`),
			rows: "k,e,own,too; 2,4,2,2; 3,6,∅,∅",
		},
		{name: "a table without rows", flow: joining("none.csv", "full", "target_columns: [{target: k, expression: id + 1}]"), rows: "k; 2; 3"},
		{name: "a third table meets the shared key", flow: chain("id"), rows: "id,s; 1,∅; 2,∅; 3,e; 4,f"},
		{name: "a third table meets the second's key", flow: chain("b.id"), rows: "id,s; 1,∅; 2,∅; 3,e; 4,f"},
	})
}

func TestAKeyIsMatchedInItsDType(t *testing.T) {
	matching := func(dtype string) string {
		return `{kind: join, target: out.csv, target_columns: [{target: id, source: id}, {target: l, source: l}, {target: r, source: r}],
			sources: [{source: l.csv}, {source: codes.csv, alias: c, join_type: full, join_map: [{a_column: id, b_column: id, dtype: ` + dtype + `}]}]}`
	}
	play(t, sides, []scenario{
		{name: "as a number", flow: matching("bigint"), lost: map[string]int64{"join_map of c": 2}, holds: files{"out.csv": "id,l,r; 1,a,∅; 2,b,c; X,∅,d; Y,∅,e"}},
		{name: "as text", flow: matching("text"), rows: "id,l,r; 1,a,∅; 2,b,∅; 002,∅,c; X,∅,d; Y,∅,e"},
		{name: "without one", flow: matching("null"), fails: "by a dtype in the key"},
		{name: "a wrong one", flow: matching("date"), fails: "cannot be converted to date"},
	})
}

func TestAJoinsUnmatchedAndMultipliedRowsCanBeShown(t *testing.T) {
	given := files{"l.csv": "id,l\n1,a\n2,b\n5,x\n5,y\n,n\n", "r.csv": "id,r\n2,c\n3,d\n2,e\n5,z\n"}
	onEachEngine(t, given, func(t *testing.T, s *site) {
		for _, joinType := range []string{"inner", "anti"} {
			workflow := parse(t, joining("r.csv", joinType, ""))
			for which, want := range map[runner.MatchRows]string{
				{Table: 1}:                              "a.id,a.l; 1,a; ∅,n",
				{Table: 1, Own: true}:                   "b.id,b.r; 3,d",
				{Table: 1, Multiplied: true}:            "a.id,a.l,b.id,b.r; 2,b,2,c; 2,b,2,e",
				{Table: 1, Own: true, Multiplied: true}: "a.id,a.l,b.id,b.r; 5,x,5,z; 5,y,5,z",
			} {
				result, err := s.Preview(t.Context(), workflow, runner.PreviewRequest{Match: which})
				if got := spell(result); err != nil || got != want {
					t.Errorf("%+v of the %s join gave %s, %v", which, joinType, got, err)
				}
			}
			matches, err := s.Matches(t.Context(), workflow, "")
			if err != nil || fmt.Sprint(matches) != "[{r.csv {2 2 1 [1 NULL] [2]} {2 1 1 [3] [5]}}]" {
				t.Errorf("counted %v, %v", matches, err)
			}
		}
	})
}
