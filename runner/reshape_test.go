package runner_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

var ledgers = files{
	"m/feb.csv":  "g,n\n,1\nC,2\n,3\n",
	"m/jan.csv":  "g,n\nA,\n,4\n\" \",5\nB,6\n,7\n",
	"names.csv":  "n,name\n4,four\n7,seven\n",
	"tags.csv":   "id,tags,sizes\n1,c; a; b,S|L\n2,,M\n",
	"dates.csv":  "d,n\n30/01/2026,1\nsoon,\n,2\n",
	"nested.csv": "id,items\n1,\"[3,{\"\"a\"\":1}]\"\n2,[]\n3,\n4,7\n5,[oops\n",
}

const (
	filled   = `{target: g, source: g, clean: [fill_down]}, {target: n, source: n}`
	januarys = `{source: m/jan.csv, target: t}`
)

func TestFillsFollowTheInputAndStayInTheirFile(t *testing.T) {
	onEachEngine(t, ledgers, func(_ *testing.T, s *site) {
		s.expectPreview(`{source: m/*.csv, target_columns: [`+filled+`, {target: up, source: g, clean: [lower, fill_up, upper]}]}`,
			"g,n,up; ∅,1,C; C,2,C; C,3,∅; A,∅,A; A,4,B; A,5,B; B,6,B; B,7,∅")
		s.expectPreview(`{source: m/*.csv, source_where: table.n > 2, aggregate: true,
			target_columns: [{target: g, source: g, clean: [fill_down]}, {target: n, source: n, agg: sum}]}`, "g,n; A,9; B,13; C,3")
		s.expectPreview(`{kind: join, sources: [{source: m/jan.csv}, {source: names.csv, join_map: [{a_column: n, b_column: n}]}],
			target_columns: [{target: g, source: g, clean: [fill_down]}, {target: name, source: name}]}`, "g,name; A,four; B,seven")
		s.expectPreview(`{kind: union, sources: [{source: m/jan.csv, source_where: table.n > 5}, {source: m/feb.csv}],
			target_columns: [`+filled+`, {target: f, dtype: file_name}], carry_columns: true}`,
			"g,n,f; B,6,jan.csv; B,7,jan.csv; ∅,1,feb.csv; C,2,feb.csv; C,3,feb.csv")
		s.expectFailure(`steps: [{name: all, source: m/*.csv}, {source: all, target: o.csv, target_columns: [`+filled+`]}]`,
			"must not run from one into the next")

		s.run(januarys)
		s.expectFailure(`{source: t, target: o.csv, target_columns: [`+filled+`]}`, "fill_down needs an order")
		s.expectPreview(`{source: t, target_columns: [{target: g, source: g, clean: [fill_down]}, {target: n, source: n, sort: desc}]}`,
			"g,n; A,∅; A,7; B,6; B,5; B,4")
	})
}

func TestAValueLostBeforeAFillIsCountedThoughItsRowIsFilteredOut(t *testing.T) {
	play(t, ledgers, []scenario{{
		name: "date",
		flow: `{source: dates.csv, source_columns: [{source: d, dtype: text}, n], source_where: table.n > 0, target: o.csv,
			target_columns: [{target: d, source: d, clean: [{parse_date: DD/MM/YYYY}, fill_down]}]}`,
		lost: map[string]int64{"d": 1}, holds: files{"o.csv": "d; 2026-01-30; 2026-01-30"},
	}})
}

func TestSplitRowsKeepEveryRecordAndTheOrderOfItsParts(t *testing.T) {
	const tags = `{target: tag, source: tags, clean: [{split_rows: ";"}, trim]`
	onEachEngine(t, ledgers, func(t *testing.T, s *site) {
		s.expectPreview(`{source: tags.csv, target_columns: [{target: id, source: id, sort: desc}, `+tags+`},
			{target: size, source: sizes, clean: [{split_rows: "|"}]}]}`, "id,tag,size; 2,∅,M; 1,c,S; 1,c,L; 1,a,S; 1,a,L; 1,b,S; 1,b,L")
		s.expectPreview(`{source: tags.csv, aggregate: true, target_columns: [{target: id, source: id}, `+tags+`, agg: last},
			{target: n, agg: count_null}]}`, "id,tag,n; 1,b,3; 2,∅,1")
		s.expectFailure(`{source: tags.csv, target: o.csv, target_columns: [{target: t, source: tags, clean: [{split_rows: ";"}, fill_down]}]}`,
			"Put it first")
		report := s.run(`{source: nested.csv, target: o.csv, source_columns: [id, {source: items, dtype: text}],
			target_columns: [{target: id, source: id}, {target: item, expression: func.expand_rows(table.items)}]}`)
		if got := s.text("o.csv"); got != "id,item\n1,3\n1,\"{\"\"a\"\":1}\"\n2,\n3,\n4,7\n5,\n" || lostIn(report)["item"] != 1 {
			t.Errorf("the items are %q, and lose %v", got, lostIn(report))
		}
	})
}

func TestRecodeReplacesWholeValuesAndKeepsATypeThatFits(t *testing.T) {
	given := files{"a.csv": "c,n\nNYC,1\nNYC 2,2\n,3\nit's {x},\n"}
	many := repeated(1000, ", ", func(i int) string { return fmt.Sprintf("v%d: w", i) })
	onEachEngine(t, given, func(_ *testing.T, s *site) {
		s.expectPreview(`{source: a.csv, target_columns: [
			{target: c, source: c, clean: [{recode: {NYC: New York, New York: again, "": none, "it's {x}": null, `+many+`}}]},
			{target: n, source: n, clean: [{recode: {1: 10, n/a: 0}}]}, {target: twice, expression: result.n * 2},
			{target: code, source: n, clean: [{recode: {1: "007"}}]}]}`,
			"c,n,twice,code; New York,10,20,007; NYC 2,2,4,2; none,3,6,3; ∅,∅,∅,∅")
	})
}

func TestARowSaysWhereItCameFrom(t *testing.T) {
	onEachEngine(t, ledgers, func(t *testing.T, s *site) {
		changed := time.Date(2026, 2, 1, 9, 30, 0, 0, time.UTC)
		if err := os.Chtimes(filepath.Join(s.dir, "m", "feb.csv"), changed, changed); err != nil {
			t.Fatal(err)
		}
		s.expectPreview(`{source: m/*.csv, source_where: table.n == 3, target_columns: [{target: f, dtype: file_name}, {target: p, dtype: path},
			{target: s, dtype: tab_name}, {target: m, dtype: last_modified}, {target: t, dtype: source_table_name},
			{target: r, dtype: source_row_number}]}`, "f,p,s,m,t,r; feb.csv,m/feb.csv,∅,2026-02-01 09:30:00,m/*.csv,3")
		s.expectPreview(`{source: m/*.csv, aggregate: true, aggregation_type: rollup, target_columns: [{target: t, dtype: source_table_name},
			{target: f, dtype: file_name, clean: [{left: 3}]}, {target: rows, dtype: source_row_number, agg: max}]}`,
			"t,f,rows; m/*.csv,feb,3; m/*.csv,jan,5; m/*.csv,∅,5")
		s.expectPreview(`{kind: lookup, sources: [{source: m/jan.csv, source_where: table.n > 5}, {source: names.csv, join_map: [{a_column: n, b_column: n}]}],
			target_columns: [{target: own, dtype: source_row_number}, {target: other, source: table2.n, dtype: source_row_number}]}`,
			"own,other; 4,∅; 5,2")
		const sorted = `steps: [{name: s, source: names.csv, target_columns: [{target: n, source: n, sort: desc}]}, {source: s, target: o.csv, `
		s.expectPreview(sorted+`target_columns: [{target: n, source: n}, {target: r, dtype: source_row_number}]}]`, "n,r; 7,1; 4,2")
		s.expectFailure(sorted+`target_columns: [{target: f, dtype: file_name}]}]`, "Add the column to the step that reads the files")
		s.run(januarys)
		s.expectFailure(`{source: t, target: o.csv, target_columns: [{target: r, dtype: source_row_number}]}`, "have no order")
	})
}

func TestWindowsThatIgnoreNullsAgreeWithASearchOfTheRows(t *testing.T) {
	random := rand.New(rand.NewPCG(16, 1))
	values := make([]string, 40)
	csv := "id,p,v\n"
	for i := range values {
		if random.IntN(5) < 2 {
			values[i] = fmt.Sprint("v", i)
		}
		csv += fmt.Sprintf("%d,%d,%s\n", i, i/10, values[i])
	}
	// Each window takes the nth value, from the end if negative, among the rows from and to some distance.
	windows := []struct {
		call, frame   string
		from, to, nth int
	}{
		{"lag(%s, 2, ignore_nulls=True)", "", -9, -1, -2},
		{"lead(%s)", "ignore_nulls=True", 1, 9, 1},
		{"last_value(%s, ignore_nulls=True)", "", -9, 0, -1},
		{"last_value(%s, ignore_nulls=True)", "rows=(-3, -1)", -3, -1, -1},
		{"first_value(%s, ignore_nulls=True)", "rows=(0, None)", 0, 9, 1},
		{"nth_value(%s, 2, ignore_nulls=True)", "range_=(-2, 2)", -2, 2, 2},
	}
	want := repeated(len(windows), ",", func(i int) string { return fmt.Sprint("w", i) })
	for row := range values {
		want += "; " + repeated(len(windows), ",", func(i int) string {
			w := windows[i-1]
			first := row / 10 * 10
			frame := values[min(max(row+w.from, first), first+10):max(min(row+w.to+1, first+10), first)]
			present := slices.DeleteFunc(slices.Clone(frame), func(v string) bool { return v == "" })
			if w.nth < 0 {
				slices.Reverse(present)
			}
			if n := max(w.nth, -w.nth); n <= len(present) {
				return present[n-1]
			}
			return "∅"
		})
	}
	columns := func(value string) string {
		return repeated(len(windows), ", ", func(i int) string {
			over := strings.TrimSuffix("partition_by=table.p, order_by=table.id, "+windows[i-1].frame, ", ")
			return fmt.Sprintf(`{target: w%d, expression: "func.%s.over(%s)"}`, i, fmt.Sprintf(windows[i-1].call, value), over)
		})
	}
	onEachEngine(t, files{"a.csv": csv}, func(_ *testing.T, s *site) {
		s.expectPreview(`{source: a.csv, target_columns: [`+columns("table.v")+`]}`, want)
		s.expectPreview(`{source: a.csv, aggregate: true, target_columns: [{target: id, source: id, agg: group, output: false},
			{target: p, source: p, agg: group, output: false}, `+columns("func.max(table.v)")+`]}`, want)
	})
}
