package runner_test

import (
	"fmt"
	"strings"
	"testing"

	"weft/engine/enginetest"
	"weft/model"
	"weft/runner"
)

var states = files{
	"was.csv":   "id,name,qty\n1,ann,5\n2,bob,\n3,cy,7\n",
	"now.csv":   "id,name,qty\n4,\"d\"\"x\",1\n1,ann,5.0\n2,Bob,2\n",
	"lines.csv": "shop,code\nA,1.5\nA,1.5\nB,2.25\n",
}

// spellMarks writes each row after a sign for its change, with old→ before each changed cell.
func spellMarks(marked runner.Marked) string {
	signs := map[model.RowChange]string{
		model.RowSame: "=", model.RowAdded: "+", model.RowChanged: "~", model.RowGone: "-", model.RowRejected: "!", model.RowUnmatched: "?",
	}
	text := func(cell model.Cell) string { return lines(nil, []model.Row{{cell}})[1] }
	var rows []string
	for i, row := range marked.Rows {
		var cells []string
		for position, cell := range row {
			spelled := text(cell)
			if old, changed := marked.Marks[i].Was[position]; changed {
				spelled = text(old) + "→" + spelled
			}
			cells = append(cells, spelled)
		}
		rows = append(rows, signs[marked.Marks[i].Change]+strings.Join(cells, ","))
	}
	if len(marked.NewColumns)+len(marked.GoneColumns) > 0 {
		rows = append(rows, fmt.Sprint("columns +", marked.NewColumns, " -", marked.GoneColumns))
	}
	return strings.Join(rows, "; ")
}

func TestMarkEdit(t *testing.T) {
	step := func(name, more string) string {
		return `{source: was.csv, target_columns: [{target: id, source: id}, ` + name + `], ` + more + `}`
	}
	const plain = "{target: name, source: name}"
	const total = `{source: lines.csv, aggregate: true, target_columns: [{target: shop, source: shop}, {target: n, agg: count_null}], %s}`
	onEachEngine(t, states, func(t *testing.T, s *site) {
		for _, c := range []struct{ name, old, now, want string }{
			{"a value", step(plain, ""), step(`{target: name, expression: "func.replace(table.name, 'b', 'p')"}`, ""), "=1,ann; ~2,bob→pop; =3,cy"},
			{"a filter", step(plain, "source_where: id < 3"), step(plain, "source_where: id > 1"), "=2,bob; +3,cy; -1,ann"},
			{"a sort", step(plain, ""), step("{target: name, source: name, sort: desc}", ""), "=3,cy; =2,bob; =1,ann"},
			{"columns", step(plain, ""), step("{target: qty, source: qty}", ""), "=1,5; =2,∅; =3,7; columns +[qty] -[name]"},
			{"repeated rows", "{source: lines.csv}", "{source: lines.csv, distinct: true}", "=A,1.50; =B,2.25; -A,1.50"},
			{"groups", fmt.Sprintf(total, "source_where: code > 2"), fmt.Sprintf(total, ""), "+A,2; =B,1"},
			{
				"an earlier step", "steps: [{name: a, source: was.csv}, {source: a}]",
				"steps: [{name: a, source: was.csv, source_where: id == 1}, {source: a}]", "=1,ann,5; -2,bob,∅; -3,cy,7",
			},
		} {
			marked, err := s.MarkEdit(t.Context(), parse(t, c.now), parse(t, c.old), "", runner.MarkRequest{})
			if got := spellMarks(marked); err != nil || got != c.want {
				t.Errorf("%s: got %s, %v\nwant %s", c.name, got, err, c.want)
			}
		}
	})
}

func TestMarkTarget(t *testing.T) {
	const replaced = `+4,d"x,1.0; =1,ann,5.0; ~2,bob→Bob,∅→2.0`
	const added = `+4,d"x,1.0; +1,ann,5.0; +2,Bob,2.0`
	onEachEngine(t, states, func(t *testing.T, s *site) {
		s.run("{source: was.csv, target: kept}")
		for _, c := range []struct{ flow, want string }{
			{"{source: now.csv, target: was.csv}", replaced + "; -3,cy,7"},
			{"{source: now.csv, target: kept}", replaced + "; -3,cy,7"},
			{"{source: now.csv, target: new.csv}", added},
			{"{source: now.csv, target: kept, write: append}", added},
			{"{source: now.csv, target: kept, write: upsert, keys: id}", replaced},
			{"{source: now.csv, target: absent, write: upsert, keys: id}", added},
			{
				`{source: now.csv, target: kept, write: strategy, keys: id, strategy: "DECODE(result.id, 1, DD_REJECT, 2, DD_DELETE, DD_UPDATE)"}`,
				`?4,d"x,1.0; !1,ann,5.0; -2,bob,∅`,
			},
			{"steps: [{source: now.csv, target: fresh.csv}, {source: now.csv, source_where: id < 3, target: fresh.csv}]", `=1,ann,5.0; =2,Bob,2.0; -4,d"x,1.0`},
			{
				"{source: lines.csv, target: lines.csv, source_columns: [{source: code, dtype: text}], source_where: shop == 'A'}",
				"=A,1.5; =A,1.5; -B,2.25",
			},
		} {
			marked, err := s.MarkTarget(t.Context(), parse(t, c.flow), runner.MarkRequest{})
			if got := spellMarks(marked); err != nil || got != c.want {
				t.Errorf("%s: got %s, %v\nwant %s", c.flow, got, err, c.want)
			}
		}
		s.expect("kept", "id,name,qty; 1,ann,5; 2,bob,∅; 3,cy,7")

		marked, err := s.MarkTarget(t.Context(), parse(t, "{source: now.csv, target: kept}"), runner.MarkRequest{Limit: 2, OnlyChanges: true})
		if got := spellMarks(marked); err != nil || got != `+4,d"x,1.0; ~2,bob→Bob,∅→2.0` || !marked.More || marked.Counts[model.RowGone] != 1 {
			t.Errorf("a page of the changes: %s, %+v, %v", got, marked.Counts, err)
		}
	})
}

func TestMarkTargetPairsByThePrimaryKey(t *testing.T) {
	onEachEngine(t, states, func(t *testing.T, s *site) {
		if enginetest.IsTrino(s.url) {
			t.Skip("Trino has no keys")
		}
		enginetest.Exec(t, s.url, "CREATE TABLE kept (id integer, name varchar(9) PRIMARY KEY, qty integer)")
		enginetest.Exec(t, s.url, "INSERT INTO kept VALUES (9, 'ann', 5)")
		const flow = "{source: was.csv, source_where: id == 1, source_columns: [{source: qty, dtype: text}], target: kept}"
		marked, err := s.MarkTarget(t.Context(), parse(t, flow), runner.MarkRequest{})
		if got := spellMarks(marked); err != nil || got != "~9→1,ann,5" {
			t.Errorf("got %s, %v", got, err)
		}
	})
}
