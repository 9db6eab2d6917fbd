package runner_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"weft/engine/enginetest"
	"weft/runner"
)

var stepSeeds = flag.Int("step-seeds", 40, "how many random steps to compare")

var awkward = files{
	"a.csv": `id,name,qty,price,day,raw
1,b,3,1.50,2024-02-29,7
2,B,,0.25,2024-01-01,x
3,,3,,2023-12-31,2.5
4,é,-1,1.50,,
5,b,0,99.99,2024-01-01,007
6,it's,3,0.25,2024-01-01,-2.5
7,B,12,,2024-02-29,x
`,
	"b.csv": "key,label,weight\nb,one,2\nB,two,1\nb,three,\n,none,4\nz,last,5\n",
}

// dice writes random steps.
type dice struct{ *rand.Rand }

func (d dice) one(choices ...string) string { return choices[d.IntN(len(choices))] }

// maybe gives one of the choices, one time in chances.
func (d dice) maybe(chances int, choices ...string) string {
	if d.IntN(chances) > 0 {
		return ""
	}
	return d.one(choices...) + ", "
}

func (d dice) read() string {
	const match = "join_map: [{a_column: name, b_column: key}], "
	second := func(kind, settings string) string {
		return "kind: " + kind + ", sources: [{source: " + d.one("a.csv", "sorted") + "}, {" + settings +
			d.maybe(3, "nulls_match: true", "source_where: table2.weight > 1") + d.maybe(4, "join_where: table.qty > table2.weight") + "source: b.csv}], "
	}
	return d.one("source: a.csv, ", "source: a.csv, ", "source: sorted, ",
		second("join", match+"join_type: "+d.one("inner", "left", "right", "full", "semi", "anti")+", "),
		second("lookup", match+"on_multiple: "+d.one("first", "last")+", "+d.maybe(2, "order_by: [weight]")),
		"kind: union, sources: [{source: sorted}, {source: a.csv, source_where: table.id < 4}], ",
		"kind: normalize, source: "+d.one("a.csv", "sorted")+", normalize: {values: {price: [price, id]}, key: id}, ",
		`kind: sql, tables: {t: sorted}, sql: "select * from t order by id", `,
	)
}

func (d dice) row(i int, summarized bool) string {
	earlier := fmt.Sprintf("result.c%d", d.IntN(max(i, 1)))
	value := d.one("source: id", "source: name", "source: qty", "source: price", "source: day", "source: raw, dtype: integer", `source: raw, dtype: "numeric(9,1)"`,
		"source: name, clean: [upper]", "source: price, dtype: integer", "constant: k", "constant: 2, dtype: integer",
		`expression: table.qty * table.price, dtype: numeric`, `expression: "func.coalesce(table.name, 'none')"`, `expression: "`+earlier+` == None", dtype: boolean`,
		`expression: "func.sum(table.qty).over(partition_by=table.name)", dtype: bigint`, `expression: "func.row_number().over(order_by=table.price)", dtype: bigint`,
		`expression: "select(func.count(other.key)).where(other.key == table.name).scalar_subquery()", dtype: bigint`, "dtype: serial")
	if summarized && d.IntN(5) == 0 {
		value = `expression: "` + d.one("func.sum(table.price) / func.count(table.id)", "func.sum(func.sum(table.qty)).over()", earlier+" * 2") + `", dtype: numeric, agg: dont_group`
	} else if summarized && d.IntN(2) == 0 {
		value += ", agg: " + d.one("sum", "count", "count_distinct", "count_null", "min", "max", "first", "last", "mode")
	}
	return fmt.Sprintf("{%s, %s%s%starget: c%d}", value, d.maybe(3, "sort: asc", "sort: desc", "sort: {ascending: true, nulls: first, order: 1}"),
		d.maybe(5, "distinct: true"), d.maybe(7, "output: false"), i)
}

// steps returns a random step named s, after the one that it may read.
func (d dice) steps() string {
	summarized, rows := d.IntN(3) == 0, make([]string, 2+d.IntN(3))
	for i := range rows {
		rows[i] = d.row(i, summarized)
	}
	read := d.read()
	if !strings.Contains(read, "tables:") {
		read += "tables: {other: b.csv}, "
	}
	return `{name: sorted, source: a.csv, carry_columns: true, target_columns: [{target: day, source: day, sort: desc}]},
		{name: s, ` + read + d.maybe(3, "source_where: table.id > 1") + d.maybe(3, "distinct: true") + d.maybe(4, "having: result.c0 != None") +
		d.maybe(4, "rank: {column: c0, top: 2, index: place}", "rank: {column: c1, bottom: 1, group_by: [c0]}") +
		d.maybe(5, "limit_target_start: 1") + d.maybe(5, "limit_target_end: 4") +
		d.maybe(4, "aggregation_type: rollup", "aggregation_type: cube", "aggregation_type: sets") +
		fmt.Sprintf("aggregate: %t, target_columns: [%s], target: direct.csv}", summarized, strings.Join(rows, ", "))
}

// Whatever the stages, every engine shows the same rows, and a run writes those that the preview showed.
func TestRandomStepsAgree(t *testing.T) {
	sites := []*site{newSite(t, enginetest.DuckDB(t), awkward), newSite(t, enginetest.Postgres(t), awkward)}
	compared := 0
	for seed := range *stepSeeds {
		steps := dice{rand.New(rand.NewPCG(uint64(seed), 0))}.steps()
		var outcomes []string
		for _, s := range sites {
			outcome, err := s.everyWay(steps)
			var problems *runner.ProblemsError
			if err != nil && !errors.As(err, &problems) {
				t.Errorf("seed %d on %s: %v\n%s", seed, s.Engine(), err, steps)
			}
			outcomes = append(outcomes, outcome...)
		}
		if compared += min(len(outcomes), 1); len(slices.Compact(slices.Clone(outcomes))) > 1 {
			t.Errorf("seed %d:\n%s\n%s", seed, steps, strings.Join(outcomes, "\n"))
		}
	}
	if compared < *stepSeeds/2 {
		t.Errorf("only %d steps were sound", compared)
	}
}

// everyWay returns the rows of the step s as previewed, as written directly, and as stored for a reader.
func (s *site) everyWay(steps string) ([]string, error) {
	flow := "steps: [" + steps + "]"
	result, err := s.Preview(s.t.Context(), parse(s.t, flow), runner.PreviewRequest{CountLosses: true})
	if err != nil {
		return nil, err
	}
	previewed := runner.RunReport{Steps: []runner.StepReport{{Lost: result.Lost}}}
	outcomes := []string{fmt.Sprint(strings.ReplaceAll(strings.Join(lines(result.Columns, result.Rows), "\n"), "∅", ""), lostIn(previewed))}
	for target, flow := range map[string]string{"direct.csv": flow, "stored.csv": "steps: [" + steps + ", {source: s, target: stored.csv}]"} {
		report, err := s.tryRun(flow)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", target, err)
		}
		outcomes = append(outcomes, fmt.Sprint(strings.TrimSuffix(s.text(target), "\n"), lostIn(report)))
	}
	return outcomes, nil
}
