package runner_test

import "testing"

var shop = files{
	"orders.csv": `id,region,customer,amount,note
1,West,ann,10.50,a
2,East,bob,20.00,
3,West,ann,5.25,c
4,,cy,7.00,d
5,East,Dee,20.00,e
`,
	"customers.csv": "name,city\nann,Oslo\nbob,Rome\nbob,Bern\nzed,Lima\n",
	"quarters.csv":  "shop,q1,q2\nA,1,\nB,3,4\n",
	"dirty.csv":     "id,amount\n1,10\n2,12 EUR\n3,2.5\n",
}

func TestMapping(t *testing.T) {
	play(t, shop, []scenario{
		{
			name: "every column passes through",
			flow: `{source: quarters.csv}`,
			rows: "shop,q1,q2; A,1,∅; B,3,4",
		},
		{
			name: "a constant wins over an expression, and that over a source",
			flow: `{source: quarters.csv, target_columns: [{target: a, constant: "007", expression: "1", source: shop}, {target: b, expression: table.q1 * 2, source: shop, dtype: integer}]}`,
			rows: "a,b; 007,2; 007,6",
		},
		{
			name: "a variable row feeds later rows, filters and sorts, and is not written",
			flow: `{source: orders.csv, having: result.twice > 20, target_columns: [
				{target: twice, expression: table.amount * 2, output: false, sort: desc}, {target: id, source: id}, {target: more, expression: result.twice + 1, dtype: "numeric(9,1)"}]}`,
			rows: "id,more; 2,41.0; 5,41.0; 1,22.0",
		},
		{
			name: "a variable's value is data",
			flow: `{variables: {who: "ann' OR '1'='1"}, steps: [{source: orders.csv, source_where: "table.customer == '{who}'", target_columns: [{target: id, source: id}]}]}`,
			rows: "id",
		},
		{
			name: "text sorts by code point with NULL highest, and ties keep input order",
			flow: `{source: orders.csv, target_columns: [{target: region, source: region, sort: desc}, {target: customer, source: customer, sort: asc}, {target: id, source: id}]}`,
			rows: "region,customer,id; ∅,cy,4; West,ann,1; West,ann,3; East,Dee,5; East,bob,2",
		},
		{
			name: "the slice applies to the sorted rows",
			flow: `{source: orders.csv, limit_target_start: 1, limit_target_end: 3, target_columns: [{target: id, source: id, sort: desc}]}`,
			rows: "id; 4; 3",
		},
		{
			name: "distinct keeps each key's first row by the sort",
			flow: `{source: orders.csv, distinct: true, target_columns: [{target: region, source: region, distinct: true}, {target: amount, source: amount, sort: asc}, {target: id, source: id}]}`,
			rows: "region,amount,id; West,5.25,3; ∅,7.00,4; East,20.00,2",
		},
		{
			name: "rank shares an index among ties and cuts by input order",
			flow: `{source: orders.csv, rank: {column: amount, top: 3, index: place}, target_columns: [{target: id, source: id}, {target: amount, source: amount}]}`,
			rows: "id,amount,place; 1,10.50,3; 2,20.00,1; 5,20.00,1",
		},
		{
			name: "a sequence cycles",
			flow: `{source: orders.csv, target_columns: [{target: n, sequence: {start: 10, increment: 5, end: 20, cycle: true}}, {target: id, source: id, sort: desc}]}`,
			rows: "n,id; 10,5; 15,4; 20,3; 10,2; 15,1",
		},
		{
			name:  "a sequence that passes its end writes nothing",
			flow:  `{source: orders.csv, target: out.csv, target_columns: [{target: n, sequence: {end: 3}}]}`,
			fails: "would pass its end", holds: files{"out.csv": "absent"},
		},
		{
			name: "carried columns are changed and renamed",
			flow: `{source: quarters.csv, carry_columns: true, carry_expression: "func.coalesce(__column__, 0)", carry_rename: {pattern: "^q", replacement: quarter_}, target_columns: [{target: shop, source: shop}]}`,
			rows: "shop,quarter_1,quarter_2; A,1,0; B,3,4",
		},
		{
			name: "dynamic columns pivot",
			flow: `{source: orders.csv, aggregate: true, target_columns: [{target: customer, source: customer}], dynamic_columns: [
				{rows: {key: table.region, where: table.region != None}, target: {target: __label__, expression: "case((table.region == __key__, table.amount))", dtype: numeric, agg: sum}}]}`,
			rows: "customer,East,West; Dee,20,∅; ann,∅,15.75; bob,20,∅; cy,∅,∅",
		},
		{
			name:  "a column that cannot be computed is named",
			flow:  `{source: orders.csv, target: out.csv, target_columns: [{target: fine, expression: table.id + 1, dtype: bigint}, {target: huge, expression: table.id * 9223372036854775807, dtype: bigint}]}`,
			fails: "the column huge", holds: files{"out.csv": "absent"},
		},
		{name: "a later row cannot be read", flow: `{source: orders.csv, target_columns: [{target: a, expression: result.b}, {target: b, source: id}]}`, fails: "b is a later row"},
		{name: "nor can a sequence", flow: `{source: orders.csv, having: "result['n'] > 1", target_columns: [{target: n, dtype: serial}]}`, fails: "n is a sequence"},
		{
			name:   "a file's arrays reach the engine",
			before: `{source: quarters.csv, target: lists.parquet, target_columns: [{target: a, expression: "func.string_to_array(table.shop + ',\"', ',')", dtype: "text[]"}]}`,
			flow:   `{source: lists.parquet}`,
			rows:   `a; ["A","\""]; ["B","\""]`,
		},
		{
			name:  "a missing column stops the step and the nearest is offered",
			flow:  `{source: orders.csv, target: out.csv, target_columns: [{target: a, source: amuont}]}`,
			fails: "Did you mean amount?", holds: files{"out.csv": "absent"},
		},
	})
}

func TestSummaries(t *testing.T) {
	play(t, shop, []scenario{
		{
			name: "each summary",
			flow: `{source: orders.csv, aggregate: true, target_columns: [{target: region, source: region},
				{target: notes, source: note, agg: count}, {target: rows, agg: count_null}, {target: buyers, source: customer, agg: count_distinct},
				{target: total, source: amount, agg: sum}, {target: mean, source: id, agg: avg, dtype: numeric}, {target: middle, source: amount, agg: median, dtype: numeric},
				{target: usual, source: customer, agg: mode}, {target: first, source: note, agg: first}, {target: last, source: note, agg: last}]}`,
			rows: "region,notes,rows,buyers,total,mean,middle,usual,first,last; East,1,2,2,40.00,3.5,20,Dee,∅,e; West,2,2,1,15.75,2,7.875,ann,a,c; ∅,1,1,1,7.00,4,7,cy,d,d",
		},
		{
			name: "an expression reads earlier summaries",
			flow: `{source: orders.csv, aggregate: true, having: result.total > 10, target_columns: [{target: region, source: region}, {target: total, source: amount, agg: sum, sort: asc},
				{target: n, agg: count_null, output: false}, {target: each, expression: result.total / result.n, dtype: "numeric(9,2)", agg: dont_group}]}`,
			rows: "region,total,each; West,15.75,7.88; East,40.00,20.00",
		},
		{
			name: "rollup adds a total",
			flow: `{source: orders.csv, source_where: table.region != None, aggregate: true, aggregation_type: rollup, target_columns: [{target: region, source: region}, {target: total, source: amount, agg: sum}]}`,
			rows: "region,total; East,40.00; West,15.75; ∅,55.75",
		},
		{
			name: "a total follows the group whose key is NULL",
			flow: `{source: orders.csv, source_where: table.id > 3, aggregate: true, aggregation_type: cube, target_columns: [{target: region, source: region}, {target: total, source: amount, agg: sum}]}`,
			rows: "region,total; East,20.00; ∅,7.00; ∅,27.00",
		},
		{
			name: "no rows still give one total",
			flow: `{source: orders.csv, source_where: table.id < 0, aggregate: true, target_columns: [{target: n, agg: count_null}, {target: total, source: amount, agg: sum}]}`,
			rows: "n,total; 0,∅",
		},
		{
			name:  "text is converted before it is summed, and what does not convert is counted",
			flow:  `{source: dirty.csv, target: out.csv, aggregate: true, target_columns: [{target: total, source: amount, agg: sum, dtype: integer}]}`,
			holds: files{"out.csv": "total; 13"}, lost: map[string]int64{"total": 1},
		},
	})
}
