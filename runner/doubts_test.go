package runner_test

import "testing"

var doubtful = files{
	"in.csv": "shop,share,day,release,paid,odd\n" +
		"a,12%,05/01/2025,3.1,$12.5,5\n" +
		"a,3.5%,04/02/2025,3.10,$12.50,70\n" +
		"b,1%,04/02/2025,2,($1),soon\n",
	"none.csv": "shop,day,paid,done\n",
	"gaps.csv": "shop,jan,feb\na,1,\nb,2,\n",
	"m1.csv":   "shop,paid\na,1\n",
	"m2.csv":   "shop,paid usd\na,2\n",
}

func mapping(columns string) string {
	return `{source: in.csv, target: o.csv, target_columns: [` + columns + `]}`
}

func summary(columns string) string {
	return `{source: in.csv, target: o.csv, aggregate: true, target_columns: [` + columns + `]}`
}

func TestAStepThatDependsOnAnOpenQuestionStops(t *testing.T) {
	s := newSite(t, "", doubtful)
	for words, flows := range map[string][]string{
		"percent": {
			mapping(`{target: v, source: share, dtype: float}`),
			mapping(`{target: v, expression: "cast(table.share, Float)"}`),
			mapping(`{target: v, expression: "share.cast(Float)"}`),
			mapping(`{target: v, expression: "table.share * 2"}`),
			mapping(`{target: a, source: share}, {target: v, expression: "cast(result.a, Float)"}`),
			summary(`{target: v, source: share, agg: sum}`),
			summary(`{target: v, source: share, agg: sum, dtype: numeric}`),
			`{source: in.csv, target: o.csv, source_columns: [{source: share, dtype: float}]}`,
			`steps: [{name: a, source: in.csv}, {source: a, target: o.csv, target_columns: [{target: v, source: share, dtype: float}]}]`,
			`{kind: union, sources: [{source: in.csv}, {source: none.csv}], target: o.csv, target_columns: [{target: v, source: share, dtype: float}]}`,
			`{kind: sql, tables: {t: in.csv}, sql: "select cast(share as float) as v from t", target: o.csv}`,
		},
		"date_format": {
			mapping(`{target: v, expression: "func.to_char(table.day, 'YYYY')"}`),
			mapping(`{target: v, expression: "func.row_number().over(order_by=desc(table.day))"}`),
			mapping(`{target: v, source: day, sort: asc}`),
			summary(`{target: v, source: day, agg: max}`),
			`{source: in.csv, target: o.csv, source_where: "table.day >= '2025-02-01'"}`,
			`{source: in.csv, target: o.csv, source_where: "table.day == '2025-02-04'"}`,
			`{source: in.csv, target: o.csv, rank: {column: day, top: 1}}`,
			`{kind: sql, tables: {t: in.csv}, sql: "select * from t order by shop, t.day", target: o.csv}`,
		},
		"3.10": {
			summary(`{target: v, source: release, agg: group}`),
			summary(`{target: v, source: release, agg: group, dtype: text}`),
			summary(`{target: v, expression: "func.concat('v', table.release)", agg: group}`),
			summary(`{target: v, source: release, agg: count_distinct}`),
			mapping(`{target: v, expression: "func.count().over(partition_by=table.release)"}`),
			`{source: in.csv, target: o.csv, distinct: true, target_columns: [{target: v, source: release}]}`,
			`{source: in.csv, target: t, write: upsert, keys: [release]}`,
			`{kind: join, sources: [{source: in.csv}, {source: gaps.csv, join_map: [{a_column: release, b_column: jan}]}], target: o.csv}`,
			`{source: in.csv, target: in.csv, target_columns: [{target: v, source: release}]}`,
		},
		"mostly numbers": {summary(`{target: v, source: odd, agg: max}`), mapping(`{target: v, source: odd, sort: desc}`)},
		"not in m2.csv": {
			`{source: m*.csv, target: o.csv, target_columns: [{target: v, source: paid}]}`,
			`{source: m*.csv, target: o.csv, source_where: "table.paid > 0"}`,
			`steps: [{name: a, source: m*.csv}, {source: a, target: o.csv, target_columns: [{target: v, source: paid}]}]`,
			`{kind: sql, tables: {t: m*.csv}, sql: "select sum(paid) as v from t", target: o.csv}`,
		},
	} {
		for _, flow := range flows {
			t.Log(flow)
			s.expectFailure(flow, words)
			s.expect("o.csv", "absent")
		}
	}
	s.put("money.csv", "paid\n$5\n")
	s.expectFailure(`{source: money.csv, target: money.csv}`, "currency")
}

func TestAStepThatDoesNotDependOnAnOpenQuestionRuns(t *testing.T) {
	onEachEngine(t, doubtful, func(_ *testing.T, s *site) {
		for flow, want := range map[string]string{
			mapping(`{target: v, source: share}`):                                                         "v; 12%; 3.5%; 1%",
			mapping(`{target: v, source: share, clean: [percent], dtype: "numeric(4,3)"}`):                "v; 0.120; 0.035; 0.010",
			mapping(`{target: v, source: paid, clean: [numericize], dtype: "numeric(4,1)"}`):              "v; 12.5; 12.5; -1.0",
			mapping(`{target: v, source: share, dtype: text, sort: asc}`):                                 "v; 1%; 12%; 3.5%",
			mapping(`{target: v, expression: "func.to_date(table.day, 'DD/MM/YYYY')", dtype: date}`):      "v; 2025-01-05; 2025-02-04; 2025-02-04",
			summary(`{target: v, source: paid, agg: sum}, {target: n, source: day, agg: count_distinct}`): "v,n; 24.00,2",
			summary(`{target: v, source: odd, agg: group, sort: asc}`):                                    "v; 5; 70; soon",
			summary(`{target: v, source: release, agg: group, dtype: "numeric(3,1)"}`):                    "v; 2.0; 3.1",
			`{source: m*.csv}`: "shop,paid,paid usd; a,1,∅; a,∅,2",
			`{source: m*.csv, source_columns: [{source: paid, aliases: [paid usd]}], source_where: "table.paid > 1"}`: "shop,paid; a,2",
		} {
			s.expectPreview(flow, want)
		}
	})
}

func TestAColumnWithoutValuesFitsAnyType(t *testing.T) {
	onEachEngine(t, doubtful, func(_ *testing.T, s *site) {
		for flow, want := range map[string]string{
			`{source: none.csv, source_where: "and_(table.done, table.paid * 2 > 1, extract('year', table.day) > 2000)"}`: "shop,day,paid,done",
			`{source: none.csv, aggregate: true, target_columns: [{target: m, expression: "func.to_char(table.day, 'YYYY-MM')", agg: group},
				{target: v, source: paid, agg: sum}]}`: "m,v",
			`{source: none.csv, target_columns: [{target: v, source: paid, clean: [abs, round]}]}`:                                                           "v",
			`{source: gaps.csv, target_columns: [{target: v, expression: "jan + func.coalesce(feb, 10)", dtype: bigint}]}`:                                   "v; 11; 12",
			`{source: gaps.csv, source_where: "table.jan == table.feb"}`:                                                                                     "shop,jan,feb",
			`{kind: join, sources: [{source: gaps.csv}, {source: none.csv, join_type: anti, join_map: [{a_column: jan, b_column: paid}]}]}`:                  "shop,jan,feb; a,1,∅; b,2,∅",
			`{kind: union, sources: [{source: m1.csv}, {source: none.csv}], target_columns: [{target: v, expression: paid + 1, dtype: bigint}]}`:             "v; 2",
			`{kind: normalize, source: gaps.csv, normalize: {values: {n: [feb, jan]}}, aggregate: true, target_columns: [{target: v, source: n, agg: sum}]}`: "v; 3",
		} {
			s.expectPreview(flow, want)
		}
	})
}
