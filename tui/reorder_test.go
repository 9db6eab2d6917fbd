package tui_test

import (
	"slices"
	"strings"
	"testing"

	"weft/tui/internal/story"
)

const threeTables = `kind: join
target: out.csv
sources:
  - source: a.csv
    source_where: table.id < 9
    source_columns: [{source: id, dtype: bigint}, {source: name, dtype: text}]
  - source: b.csv
    join_type: TYPE
    join_map: [{a_column: id, b_column: id}]
    join_where: table2.name != table.name
    source_columns: [{source: id, dtype: bigint}, {source: name, dtype: text}]
  - source: c.csv
    alias: c
    join_type: left
    join_map: [{a_column: table1.id, b_column: ref}]
    source_columns: [{source: ref, dtype: bigint}, {source: name, dtype: text}]
target_columns:
  - {target: id, source: id}
  - {target: other, source: table2.name}
  - {target: all, expression: "concat_ws('/', name, table.name, table2['name'], table3.name, 'table1.name')"}
`

func openJoin(t *testing.T, workflow string) analyst {
	return analyst{story.Open(t, "w.yaml", story.Files{
		"w.yaml": workflow, "a.csv": "id,name\n1,a1\n2,a2\n9,a9\n", "b.csv": "id,name\n3,b3\n2,b2\n9,b9\n", "c.csv": "ref,name\n1,c1\n2,c2\n",
	})}
}

// rowsWritten runs the workflow, and returns its target's lines in order.
func (a analyst) rowsWritten() []string {
	a.Helper()
	a.keys("R").sees("Run Finished").keys("esc")
	return slices.Sorted(strings.Lines(a.Read("out.csv")))
}

func TestMovingAJoinedTableKeepsTheResult(t *testing.T) {
	for _, joinType := range []string{"inner", "left", "right", "full"} {
		t.Run(joinType, func(t *testing.T) {
			t.Parallel()
			a := openJoin(t, strings.Replace(threeTables, "TYPE", joinType, 1))
			want := a.rowsWritten()
			moved := func(sources ...string) {
				t.Helper()
				for i, source := range sources {
					if a.Step().Sources[i].Source != source {
						t.Fatalf("table %d is not %s\n%s", i+1, source, a.Screen())
					}
				}
				if got := a.rowsWritten(); !slices.Equal(got, want) {
					t.Fatalf("got %q, want %q", got, want)
				}
			}
			a.keys("4").goTo("Table 1").keys("J").sees("▸ Table 2 a.csv")
			moved("b.csv", "a.csv")
			a.keys("J").sees("⚠")
			a.keys("u").goTo("Table 3").keys("K")
			if joinType == "right" || joinType == "full" {
				a.sees("A right or full join")
				return
			}
			moved("a.csv", "c.csv", "b.csv")
		})
	}
}

func TestALookupKeepsItsFirstTable(t *testing.T) {
	lookup := strings.NewReplacer("kind: join", "kind: lookup", "    join_type: TYPE\n", "", "    join_type: left\n", "").Replace(threeTables)
	openJoin(t, lookup).keys("4").goTo("Table 1").keys("J").sees("The rows are those of a.csv").Lacks("●")
}

func TestRenamingAVariableRewritesItsUses(t *testing.T) {
	a := analyst{story.Open(t, "w.yaml", story.Files{"in_1.csv": "n\n1\n2\n", "w.yaml": `variables: {y: "1"}
steps:
  - source: in_{y}.csv
    source_where: n > {y}
    target: out_{y}_{today}.xlsx
    target_options: {sheet: "of {y}"}
    target_columns: [{target: c, constant: "{y} {{y}}"}, {target: y, expression: "'{y}y'"}]
  - {source: in_1.csv, for_each: {y: [a]}, target: "each_{y}.csv"}
`})}
	a.keys("V r").answer("today").sees("{today} is already in use").keys("ctrl+u").answer("year").keys("esc").sees("1 {y} 1y")
	a.saved("year: 1", "in_{year}.csv", "n > {year}", "out_{year}_{today}", "of {year}", "{year} {{y}}", "{year}y", "each_{y}.csv")
	a.keys("] V").goTo("{y}").keys("r").answer("part").saved("part: [a]", "each_{part}.csv")
}

func TestKeysSeeCleanedValues(t *testing.T) {
	a := analyst{story.Open(t, "w.yaml", story.Files{
		"in.csv": "code,n\nA,1\n,2\n", "names.csv": "code,name\nA,Rent\n",
		"w.yaml": "source: in.csv\ntarget: out.csv\ntarget_columns: [{target: code, source: code, clean: [fill_down]}, {target: n, source: n}]\n",
	})}
	a.keys("A 2").answer("names.csv", "").sees("in a new step").keys("R").wrote("out.csv", "code,n,name\nA,1,Rent\nA,2,Rent\n")
	a.keys("esc u").Lacks("●")
	a.keys("3 enter").answer("code", "n", "Sum", "").keys("R").wrote("out.csv", "A\n3\n")
}

func TestANewWorkflowBelongsToTheFolderWhereItWasStarted(t *testing.T) {
	for source, name := range map[string]string{"data/x.csv": "x.weft.yaml", "data/*": "data.weft.yaml"} {
		s := story.Open(t, source, story.Files{"data/x.csv": "n\n1\n"}).Press("ctrl+s enter")
		if !strings.Contains(s.Read(name), "source: "+source) {
			t.Errorf("%s holds %q\n%s", name, s.Read(name), s.Screen())
		}
	}
}
