package runner_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"weft/engine/enginetest"
	"weft/model"
	"weft/runner"
)

// readings has a text that is no number in row 3, a zero in row 1, and a day that does not exist in row 2.
var readings = files{
	"readings.csv": `id,site,qty,per,code,day,doc
1,north,10,0,4,2026-01-05,"{""n"": 1}"
2,north,9,3,0,2026-02-30,"{""n"": null}"
3,south,8,2,x,2026-03-01,{n
4,south,,0,,,
`,
	"sites.csv": "site,cap,rank\nnorth,7,0\nsouth,open,2\nwest,full,0\n",
}

const (
	readingsAsText = `source: readings.csv, source_columns: [{source: code, dtype: text}, {source: day, dtype: text}, {source: doc, dtype: text}]`
	sitesAsText    = `source: sites.csv, source_columns: [{source: cap, dtype: text}]`
)

func spellLosses(losses []model.Loss) string {
	var parts []string
	for _, loss := range losses {
		parts = append(parts, fmt.Sprintf("%s %d (%s)", loss.Column, loss.Count, strings.Join(loss.Examples, "; ")))
	}
	slices.Sort(parts)
	return strings.Join(parts, ", ")
}

// expectLosses checks that a preview and a run agree on what a workflow loses.
func (s *site) expectLosses(flow, want string) {
	s.t.Helper()
	workflow := parse(s.t, flow)
	previewed, err := s.Losses(s.t.Context(), workflow, "")
	if got := spellLosses(previewed); err != nil || got != want {
		s.t.Errorf("%s\nthe preview loses %q (%v), want %q", flow, got, err, want)
		return
	}
	report, err := s.Run(s.t.Context(), workflow, runner.RunRequest{})
	var lost []model.Loss
	for _, step := range report.Steps {
		lost = append(lost, step.Lost...)
	}
	if got := spellLosses(lost); err != nil || got != want {
		s.t.Errorf("%s\nthe run loses %q (%v), want %q", flow, got, err, want)
	}
}

func TestWhatAnExpressionLoses(t *testing.T) {
	const x, byZero = "v 1 (x)", "v 1 (10 / 0)"
	cases := []struct{ expression, want string }{
		{"cast(code, Integer)", x},
		{"code.cast(Numeric(5, 2)) * 2 + 1", x},
		{"cast(code, Integer) * cast(code, Integer)", x},
		{"cast(qty * 4000, SmallInteger)", "v 2 (36000; 40000)"},
		{"func.concat('no. ', cast(code, Integer))", x},
		{"func.greatest(cast(code, Integer), 1)", x},
		{"func.to_date(day, 'YYYY-MM-DD')", "v 1 (2026-02-30)"},
		{"func.to_timestamp(day)", "v 1 (2026-02-30)"},
		{"func.to_number(code, '99')", x},
		{"func.excel_date(per)", "v 2 (0)"},
		{"func.numericize(func.concat('$', qty, 'M'))", "v 4 ($10M; $8M; $9M; $M)"},
		{"func.coalesce(func.numericize(cast(qty, Text) + 'K'), 0)", "v 3 (10K; 8K; 9K)"},
		{"func.json_extract_path_text(doc, 'n')", "v 1 ({n)"},
		{"cast(try_cast(doc, JSON)['n'], Integer)", ""},
		{"cast(func.string_to_array(code + ',1', ','), ARRAY(Integer))", x},
		{"qty / per", byZero},
		{"qty // per", "v 1 (10 // 0)"},
		{"func.mod(qty, per)", "v 1 (10 % 0)"},
		{"qty.op('/')(per)", byZero},
		{"qty / 2", ""},
		{"func.sqrt(qty - 9)", "v 1 (sqrt(-1))"},
		{"func.ln(per)", "v 2 (ln(0))"},
		{"per ** -1", "v 2 (0 ** -1)"},
		{"func.substr(site, 1, qty - 9)", "v 1 (substr(south, 1, -1))"},

		{"try_cast(code, Integer)", ""},
		{"try_cast(qty / per, Integer)", byZero},
		{"func.try_to_timestamp(day)", ""},
		{"func.coalesce(cast(code, Integer) + 1, 0)", ""},
		{"func.ifnull(qty / per, 0)", ""},
		{"func.coalesce(qty, cast(code, Integer))", ""},
		{"func.coalesce(func.to_date(day, 'DD.MM.YYYY'), func.to_date(day))", "v 1 (2026-02-30)"},
		{"func.coalesce(func.concat('no. ', cast(code, Integer)), '')", x},
		{"cast(code, Integer) is None", ""},
		{"cast(code, Integer).isnot(None)", ""},
		{"func.nvl2(cast(code, Integer), cast(code, Integer), 0)", ""},
		{"func.safe_divide(qty, per)", ""},
		{"qty / func.nullif(per, 0)", ""},

		{"case((per != 0, qty / per))", ""},
		{"case((per == 0, 0), (id > 9, 1), else_=qty / per)", ""},
		{"case((id == 2, 0), (id == 1, qty / per), else_=cast(code, Integer))", "v 2 (10 / 0; x)"},
		{"case((cast(code, Integer) > 1, 'many'), else_='few')", x},
		{"case((code == 'x', 'none'), (cast(code, Integer) > 1, 'many'))", ""},
		{"case({'north': cast(code, Integer)}, value=site)", ""},
		{"0 if cast(code, Integer) is None else cast(code, Integer)", ""},
		{"IIF(per, qty / per)", ""},
		{"DECODE(per, 0, 0, qty / per)", ""},
		{"and_(per != 0, qty / per > 1)", ""},
		{"qty / per > 1 and per != 0", ""},
		{"per == 0 or qty / per > 1", ""},
		{"id > 0 and qty / per > 1", byZero},

		{"func.coalesce(func.sum(cast(code, Integer)).over(), 0)", x},
		{"func.sum(cast(code, Integer)).filter(code != 'x').over()", ""},
		{"func.rank().over(order_by=qty / per)", byZero},
		{"qty / func.min(per).over(partition_by=site)", "v 3 (10 / 0; 8 / 0; 9 / 0)"},

		{"select(cast(sites.c.cap, Integer)).where(sites.c.site == table.site).scalar_subquery()", "v 2 (open)"},
		{"func.coalesce(select(cast(sites.c.cap, Integer)).where(sites.c.site == table.site).scalar_subquery(), 0)", ""},
		{"select(cast(sites.c.cap, Integer)).where(sites.c.site <= table.site).order_by(sites.c.site).limit(1).scalar_subquery()", ""},
		{"select(func.sum(cast(sites.c.cap, Integer))).where(sites.c.site == table.site).scalar_subquery()", "v 2 (open)"},
		{"select(func.count()).where(sites.c.rank == cast(table.code, Integer)).scalar_subquery()", x},
		{"exists(select(sites.c.site).where(sites.c.site == table.site, cast(sites.c.cap, Integer) > 1))", "v 2 (open)"},
		{"id.in_(select(cast(sites.c.cap, Integer)).where(sites.c.site == 'north'))", ""},
	}
	const step = `{` + readingsAsText + `, tables: {sites: sites.csv}, target: out.csv, target_columns: [%s]}`
	// Only when it stands alone does a run show that each one stops the attempt that trusts it.
	alone := newSite(t, "", readings)
	for _, c := range cases {
		alone.expectLosses(fmt.Sprintf(step, fmt.Sprintf("{target: v, expression: %q}", c.expression)), c.want)
	}
	onEachEngine(t, readings, func(_ *testing.T, s *site) {
		var rows, wanted []string
		for i, c := range enginetest.Sample(s.url, cases) {
			name := fmt.Sprintf("v%02d", i)
			rows = append(rows, fmt.Sprintf("{target: %s, expression: %q}", name, c.expression))
			if c.want != "" {
				wanted = append(wanted, name+strings.TrimPrefix(c.want, "v"))
			}
		}
		s.expectLosses(fmt.Sprintf(step, strings.Join(rows, ", ")), strings.Join(wanted, ", "))
	})
}

func TestWhereAStepLoses(t *testing.T) {
	const (
		ratio   = `target_columns: [{target: id, source: id}, {target: v, expression: qty / per}]`
		bySite  = `aggregate: true, target_columns: [{target: site, source: site}, `
		number  = `"cast(code, Integer)"`
		byZero  = "v 1 (10 / 0)"
		highest = `{target: v, expression: func.sum(qty) / func.min(per)}]`
	)
	cases := []struct{ settings, want string }{
		{`source_where: "cast(code, Integer) > 0"`, "source_where 1 (x)"},
		{`source_where: "id < 3 and cast(code, Integer) > 0"`, ""},
		{`source_where: "id == 3 or cast(code, Integer) > 0"`, ""},
		{`source_where: "func.greatest(cast(code, Integer), 1) > 0"`, "source_where 1 (x)"},
		{`source_where: "cast(code, Integer) > 0", limit_target_end: 1`, "source_where 1 (x)"},
		{`source_where: "func.to_date('2026-13-01', 'YYYY-MM-DD') < func.now()"`, "source_where 1 (2026-13-01)"},
		{`source_where: per != 0, ` + ratio, ""},
		{`having: result.id > 1, ` + ratio, byZero},
		{`limit_target_start: 1, ` + ratio, byZero},
		{`distinct: true, ` + ratio, byZero},
		{`rank: {column: id, top: 1}, ` + ratio, byZero},
		{`having: result.qty / result.per > 1`, "having 1 (10 / 0)"},
		{`target_columns: [{target: v, expression: qty / per, output: false}, {target: id, source: id}]`, byZero},
		{`target_columns: [{target: v, expression: qty / per, dtype: "numeric(1,1)"}]`, "v 3 (10 / 0; 3; 4)"},
		{`target_columns: [{target: v, expression: qty / per, clean: [abs, null_to_zero]}]`, ""},
		{`target_columns: [{target: v, expression: qty / per, clean: [abs]}]`, byZero},
		{`target_columns: [{target: v, expression: qty / per, output: false}, {target: n, expression: "func.unnest([1, 2])"}]`, byZero},
		{`target_columns: [{target: v, expression: "cast(func.unnest([code, '1']), Integer)"}]`, "v 1 (x)"},
		{`target_columns: [{target: v, expression: "[code]", dtype: "integer[]"}]`, "v 1 (x)"},

		{bySite + `{target: v, expression: ` + number + `, agg: sum}]`, "v 1 (x)"},
		{bySite + `{target: v, expression: "func.coalesce(func.sum(cast(code, Integer)), 0)"}]`, "v 1 (x)"},
		{bySite + `{target: v, expression: ` + number + `}, {target: w, expression: "cast(code, Integer) + func.count()"}]`, "v 1 (x)"},
		{bySite + `{target: v, expression: func.max(code), clean: [numericize]}]`, "v 1 (x)"},
		{bySite + highest, "v 2 (19 / 0; 8 / 0)"},
		{bySite + highest + `, having: result.v > 1`, "v 2 (19 / 0; 8 / 0)"},
		{bySite + highest + `, having: "result.site == 'north'"`, "v 2 (19 / 0; 8 / 0)"},
		{bySite + `{target: least, source: per, agg: min}, {target: v, expression: 1 / result.least}], having: result.least > 0`, "v 2 (1 / 0)"},
		{bySite + `{target: v, expression: "case((func.min(per) > 0, func.sum(qty) / func.min(per)))"}]`, ""},

		{`routes: [{name: big, where: result.qty / result.per > 3, target: big.csv}], default_target: rest.csv`, "route big 1 (10 / 0)"},
		{`routes: [{name: big, where: result.qty / result.per > 3, target: big.csv}], limit_target_start: 1`, ""},
		{`target_columns: [{target: id, source: id}], dynamic_columns: [{rows: {key: ` + number + `}, target: {target: __key__, source: id}}]`,
			"dynamic_columns 1 (x)"},
	}
	onEachEngine(t, readings, func(_ *testing.T, s *site) {
		for _, c := range enginetest.Sample(s.url, cases) {
			s.expectLosses(`{`+readingsAsText+`, target: out.csv, `+c.settings+`}`, c.want)
		}
		s.expectLosses(`{`+readingsAsText+`, target: kept, write: strategy, keys: [id], strategy: "cast(result.code, Integer) * 0"}`, "strategy 1 (x)")
		const first = `{name: first, ` + readingsAsText + `, ` + ratio + `}`
		s.expectLosses(`steps: [`+first+`, {source: first, target: out.csv, target_columns: [{target: id, source: id}]}]`, byZero)
		s.expectLosses(`steps: [`+first+`, {source: first, target: out.csv, source_where: id > 1}]`, byZero)
	})
}

func TestWhatAJoinOrUnionLoses(t *testing.T) {
	const bySite = `join_map: [{a_column: site, b_column: site}], `
	cases := []struct{ kind, first, second, want string }{
		{"join", `source_where: "cast(code, Integer) > 0"`, bySite, "source_where of r 1 (x)"},
		{"lookup", `source_where: "cast(code, Integer) > 0"`, bySite, "source_where of r 1 (x)"},
		{"join", ``, bySite + `source_where: "cast(cap, Integer) > 0"`, "source_where of s 2 (full; open)"},
		{"join", ``, `join_where: "cast(r.code, Integer) == s.rank"`, "join_where of s 1 (x)"},
		{"join", ``, `join_where: "r.code != 'x' and cast(r.code, Integer) == s.rank"`, ""},
		{"join", ``, `join_type: full, join_where: "r.id == cast(s.cap, Integer)"`, "join_where of s 2 (full; open)"},
		{"join", ``, bySite + `join_where: "r.qty > cast(s.cap, Integer)"`, "join_where of s 1 (open)"},
		{"join", ``, bySite + `join_type: anti, join_where: "r.qty / s.rank > 1"`, "join_where of s 2 (10 / 0; 9 / 0)"},
		{"join", ``, bySite + `join_type: left, join_where: "r.qty / s.rank > 1"`, "join_where of s 2 (10 / 0; 9 / 0)"},
		{"lookup", ``, bySite + `join_where: "r.qty > cast(s.cap, Integer)"`, "join_where of s 1 (open)"},
		{"union", `source_where: "cast(code, Integer) > 0"`, `target_columns: [{target: id, expression: 1 // rank}]`,
			"id 2 (1 // 0), source_where of r 1 (x)"},
	}
	onEachEngine(t, readings, func(_ *testing.T, s *site) {
		for _, c := range enginetest.Sample(s.url, cases) {
			s.expectLosses(fmt.Sprintf(`{kind: %s, target: out.csv, target_columns: [{target: n, source: id}], sources: [{%s, alias: r, %s}, {%s, alias: s, %s}]}`,
				c.kind, readingsAsText, c.first, sitesAsText, c.second), c.want)
		}
	})
}

func TestAStrictRunLosesNothingInAFilter(t *testing.T) {
	onEachEngine(t, readings, func(t *testing.T, s *site) {
		flow := parse(t, `{`+readingsAsText+`, target: out.csv, source_where: "cast(code, Integer) > 0"}`)
		_, err := s.Run(t.Context(), flow, runner.RunRequest{Strict: true})
		expectError(t, err, `1 value of source_where ("x")`)
		s.expect("out.csv", "absent")
	})
}

func TestValuesKeepTheirMeaning(t *testing.T) {
	const pivot = `{source: sales.csv, aggregate: true, target_columns: [{target: shop, source: shop}],
		dynamic_columns: [{rows: {key: table.size}, target: {target: __label__, expression: %q, agg: sum}}]}`
	const pivoted = "shop,S,NULL; a,9,110"
	given := files{
		"sales.csv": "shop,size,n\na,S,9\na,,100\na,,10\n",
		"docs.csv":  "doc\n" + `"{""a"": 12.50, ""s"": ""1.0"", ""b"": [1e2, 0.12345678901234567890123, 123456789012345678901]}"` + "\n",
		"gap.csv":   "shop,count\nb,1\n",
		"short.csv": "shop\nb\n",
	}
	play(t, given, []scenario{
		{name: "an expression keeps its type", rows: "v,k,none; 101,7,∅; 11,7,∅; 10,7,∅",
			flow: `{source: sales.csv, target_columns: [{target: v, expression: n + 1, sort: desc}, {target: k, constant: 7}, {target: none, expression: None}]}`},
		{name: "a column of SQL keeps its type", rows: "n; 9; 10; 100",
			flow: `{kind: sql, tables: {sales: sales.csv}, sql: SELECT n FROM sales, target_columns: [{target: n, source: n, sort: asc}]}`},
		{name: "a pivot's NULL key", flow: fmt.Sprintf(pivot, "case((table.size == __key__, table.n))"), rows: pivoted},
		{name: "a pivot's NULL key in a dict", flow: fmt.Sprintf(pivot, "case({__key__: table.n}, value=table.size)"), rows: pivoted},
		{name: "a pivot's NULL key in a list", flow: fmt.Sprintf(pivot, "case((table.size.in_([__key__]), table.n))"), rows: pivoted},
		{name: "JSON numbers", rows: "a,s,b,item; 12.50,1.0,0.12345678901234567890123,1e2; 12.50,1.0,0.12345678901234567890123,0.12345678901234567890123; " +
			"12.50,1.0,0.12345678901234567890123,123456789012345678901",
			flow: `{source: docs.csv, target_columns: [{target: a, expression: "func.json_extract_path_text(doc, 'a')"},
				{target: s, expression: "func.json_extract_path_text(doc, 's')"}, {target: b, expression: "cast(doc, JSON)['b'][1]"},
				{target: item, expression: "func.json_array_elements_text(cast(doc, JSON)['b'])"}]}`},
		{name: "a union does not blank a listed column", fails: "gap.csv has no column n",
			flow: `{kind: union, target: out.csv, sources: [{source: sales.csv}, {source: gap.csv, source_columns: [shop, n]}]}`},
		{name: "an append does not blank a listed column", before: `{source: sales.csv, target: sales}`, fails: "short.csv has no column n",
			flow: `{source: short.csv, source_columns: [shop, n], carry_columns: true, target: sales, write: append}`},
	})
}

func TestANumberUsedAsADateNamesExcelDate(t *testing.T) {
	s := newSite(t, "", readings)
	for _, row := range []string{
		`source: qty, dtype: date`, `expression: "cast(qty * 1.5, DateTime)"`, `expression: func.to_date(qty)`,
		`expression: "extract('year', qty)"`, `expression: "qty > '2026-01-01'"`, `expression: qty < func.today()`,
		`expression: qty - func.today()`, `expression: "qty - '2026-01-01'"`, `expression: "func.to_char(qty, 'YYYY-MM')"`,
	} {
		_, err := s.tryRun(`{source: readings.csv, target: out.csv, target_columns: [{target: v, ` + row + `}]}`)
		expectError(t, err, "excel_date")
	}
}

func TestTheWidestStepsCountTheirLosses(t *testing.T) {
	const columns = 850
	s := newSite(t, enginetest.Postgres(t), readings)
	for settings, row := range map[string]string{
		"aggregate: false": `expression: qty // per, dtype: smallint`,
		"aggregate: true":  `expression: func.sum(qty) // func.min(per)`,
	} {
		rows := make([]string, columns)
		for i := range rows {
			rows[i] = fmt.Sprintf("{target: c%d, %s}", i, row)
		}
		flow := parse(t, `{source: readings.csv, source_where: id == 2, `+settings+`, target_columns: [`+strings.Join(rows, ", ")+`]}`)
		if lost, err := s.Losses(t.Context(), flow, ""); err != nil || len(lost) > 0 {
			t.Errorf("with %s: %v, %v", settings, lost, err)
		}
	}
}
