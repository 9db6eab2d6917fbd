package plan_test

import (
	"fmt"
	"path"
	"strings"

	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/plan"
)

const (
	orderColumns        = "id bigint; customer_id integer; amount numeric(10,2); placed date; note text"
	exampleOrderColumns = "order_id bigint; shop text; sku text; quantity bigint; price text; status text"
)

// fakeTables has the columns of each file and table.
var fakeTables = map[string]string{
	"orders":        orderColumns,
	"orders.csv":    orderColumns,
	"customers":     "id bigint; name text",
	"customers.csv": "id bigint; name text",
	"legacy":        "code text; weight float",

	"stock":                  "sku text; on_hand bigint",
	"data/stock.csv":         "sku text; on_hand bigint",
	"data/stock_changes.csv": "sku text; on_hand bigint; action text",
	"data/budget.csv":        "region text; q1 bigint; q2 bigint; q3 bigint; q4 bigint",
	"data/costs.csv":         "sku text; valid_from date; cost numeric(4,2)",
	"data/products.csv":      "sku text; product text; category text",
	"data/orders_2025.csv":   exampleOrderColumns,
	"data/orders_2026.csv":   exampleOrderColumns,
}

// fakeQueries has the columns of each sql step, by a part of its text.
var fakeQueries = map[string]string{
	"AS total": "customer_id integer; total numeric(38,2)",
	"AS cost":  "category text; cost numeric(38,2)",
}

func fieldsOf(columns string) []dialect.Field {
	var fields []dialect.Field
	for column := range strings.SplitSeq(columns, "; ") {
		name, typeName, _ := strings.Cut(column, " ")
		dtype, err := model.ParseType(typeName)
		if err != nil {
			panic(err)
		}
		field := dialect.Field{Column: model.Column{Name: name, Type: dtype}}
		if dtype.Is(model.Float) {
			field.Reading = "CAST(%s AS double precision)"
		}
		fields = append(fields, field)
	}
	return fields
}

// fakeCatalog answers from the maps above, and opens no database.
type fakeCatalog struct {
	// asked holds the queries that binding has run.
	asked []string
}

func (*fakeCatalog) IsFile(name string) bool { return path.Ext(name) == ".csv" }

func (c *fakeCatalog) Source(input model.Input, _ int) (*plan.Source, error) {
	columns, exists := fakeTables[input.Source]
	if !exists {
		return nil, fmt.Errorf("%s %w", input.Source, plan.ErrAbsent)
	}
	source := &plan.Source{Fields: fieldsOf(columns)}
	if !c.IsFile(input.Source) {
		source.Table = dialect.Name(input.Source)
		return source, nil
	}
	source.Select = func(picks []plan.Pick, number string) (string, error) {
		var items []string
		for _, pick := range picks {
			items = append(items, fmt.Sprintf("c%d AS %s", pick.Index+1, dialect.Name(pick.As)))
		}
		if number != "" {
			items = append(items, "line AS "+dialect.Name(number))
		}
		if len(items) == 0 {
			items = []string{"1 AS present"}
		}
		return "SELECT\n  " + strings.Join(items, ",\n  ") + "\nFROM " + dialect.Name(input.Source), nil
	}
	return source, nil
}

func (*fakeCatalog) Fields(query string) ([]dialect.Field, error) {
	for part, columns := range fakeQueries {
		if strings.Contains(query, part) {
			return fieldsOf(columns), nil
		}
	}
	return nil, fmt.Errorf("the test has no columns for %s", query)
}

func (c *fakeCatalog) Rows(query string) ([]model.Row, error) {
	c.asked = append(c.asked, query)
	return []model.Row{{{Text: "North"}, {Text: "North"}}, {{Text: "it's"}, {Null: true}}}, nil
}

func (*fakeCatalog) Outputs(routine string, _ []model.Type) ([]dialect.Field, error) {
	return fieldsOf(routine + " bigint"), nil
}

func (*fakeCatalog) NextNumber(string) (*int64, error)                     { return new(int64(700)), nil }
func (*fakeCatalog) Unwritten(int) []string                                { return nil }
func (*fakeCatalog) CheckTarget(string, model.Step) error                  { return nil }
func (*fakeCatalog) CheckOverwrite(plan.Output, int, []model.Column) error { return nil }
func (*fakeCatalog) CheckCounters() error                                  { return nil }
