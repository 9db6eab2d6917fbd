package match_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"weft/model"
	"weft/model/match"
)

// table reads "name: column, column:type, column=value|value". The name is optional.
func table(t testing.TB, text string) (made match.Table) {
	if name, rest, named := strings.Cut(text, ": "); named {
		made.Name, text = name, rest
	}
	for field := range strings.SplitSeq(text, ", ") {
		field, values, sampled := strings.Cut(field, "=")
		name, dtype, typed := strings.Cut(field, ":")
		column := match.Column{Name: name}
		if sampled {
			column.Type, column.Values = model.Of(model.Text), strings.Split(values, "|")
		}
		if typed {
			var err error
			if column.Type, err = model.ParseType(dtype); err != nil {
				t.Fatal(err)
			}
		}
		made.Columns = append(made.Columns, column)
	}
	return made
}

// outcome writes, for each target column, its source, or its offers after a ?, or a dash.
func outcome(source, target match.Table) string {
	var parts []string
	for _, choice := range match.Columns(source, target) {
		part := ""
		for _, candidate := range choice.Ranked() {
			if choice.Match == nil {
				part += "?"
			}
			part += source.Columns[candidate.Source].Name
		}
		if part == "" {
			part = "-"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

func TestPairsOfNames(t *testing.T) {
	text, err := os.ReadFile("testdata/names.txt")
	if err != nil {
		t.Fatal(err)
	}
	alone := func(name string) match.Table { return match.Table{Columns: []match.Column{{Name: name}}} }
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		at := max(strings.Index(line, " = "), strings.Index(line, " ? "), strings.Index(line, " ! "))
		a, b := line[:at], line[at+3:]
		for _, pair := range [][2]string{{a, b}, {b, a}} {
			want := map[byte]string{'=': pair[0], '?': "?" + pair[0], '!': "-"}[line[at+1]]
			if got := outcome(alone(pair[0]), alone(pair[1])); got != want {
				t.Errorf("%s for %s: got %s, want %s", pair[0], pair[1], got, want)
			}
		}
	}
}

func TestTables(t *testing.T) {
	for _, c := range []struct{ name, source, target, want string }{
		{"a letter as prefix", "l_orderkey, l_shipdate, l_extendedprice", "ship_date, extended_price, order_key", "l_shipdate, l_extendedprice, l_orderkey"},
		{"unknown words run together", "p_culmendepth, p_shipinstruct", "culmen_depth, ship_instructions", "p_culmendepth, p_shipinstruct"},
		{"letters that differ", "x_min, x_max", "y_min, y_max", "?x_min, ?x_max"},
		{"a letter for a word", "c_name, c_city", "customer_name, city, x", "c_name, c_city, -"},
		{"two ends", "src_ip, src_port", "dst_ip, dst_port", "?src_ip, ?src_port"},
		{"a type for a word", "Start:date, End:text", "start_date, end_date, x", "Start, ?End, -"},
		{"a prefix on each side", "src_id, src_nm", "dim_name, dim_id", "src_nm, src_id"},
		{"a suffix", "name_c, city_c", "city, name", "city_c, name_c"},
		{"a word as prefix", "cust_id, cust_name, cust_zip", "id, name, postal_code", "cust_id, cust_name, cust_zip"},
		{"prefixes that mean something", "billing_city, billing_zip", "shipping_city, shipping_zip", "?billing_city, ?billing_zip"},
		{"a prefix against a word", "billing_city, billing_zip", "shipping_city, total", "-, -"},
		{"years are no suffix", "sales_2023, cost_2023", "sales_2024, cost_2024", "-, -"},
		{"the target's name", "customer_id, order_id, x", "customers: id", "customer_id"},
		{"the source's name", "orders: id, total", "customer_id, order_id", "-, id"},
		{"the closer name wins", "zip, postal_code", "PostalCode", "postal_code"},
		{"case decides between twins", "name, Name", "Name, name", "Name, name"},
		{"two sources tie", "cust_name, customer_nm", "customer_name", "?cust_name?customer_nm"},
		{"two targets tie", "st", "state, street", "?st, ?st"},
		{"a matched source is not offered", "city", "city, city_tax", "city, -"},
		{"a type that cannot convert", "ord_dt:bigint", "order_date:date", "?ord_dt"},
		{"values that cannot convert", "cust_id=ab|cd", "customer_id:integer", "?cust_id"},
		{"the same name despite the type", "Order Date:bigint", "order_date:date", "Order Date"},
		{"shared values", "a=red|blue|green, b=Oslo|Rome", "place=Rome|Oslo|Bern, hue=Red|Blue", "b, a"},
		{"shapes", "a=+44 20 7946 0958, b=https://a.example, c=AB-123|CD-456", "x=EF-789|GH-012, y=www.b.example, z=(555) 010-2030", "c, b, a"},
		{"codes of another series", "a=ORD-17|ORD-18", "x=INV-17|INV-19", "-"},
		{"a shape that a name promises", "a=x@a.example, b=Ann", "email, name", "a, -"},
		{"two of one shape", "a=x@a.example, b=y@a.example", "contact=z@a.example", "?a?b"},
		{"values against the names", "origin=LHR|JFK, home_email=x@a.example", "destination=JFK|LHR, work_email=x@a.example", "-, -"},
		{"values and a qualifier", "manager_email=x@a.example", "email=y@a.example", "?manager_email"},
		{"values settle a doubt", "cust_no=C17|C18, b=Q|R", "customer_id=C18|C17", "cust_no"},
		{"small numbers", "a:bigint=1|2|3, b:bigint=4|5|6", "x:bigint=1|2|3, y:bigint=4|5|6", "-, -"},
		{"yes and no", "a=yes|no", "x=no|yes", "-"},
		{"the last of a type", "c1:date=2024-01-02", "due:date=2025-03-04", "?c1"},
		{"the same dates", "start_date:date=2024-01-02|2024-01-03", "end_date:date=2024-01-02|2024-01-03", "-"},
	} {
		if got := outcome(table(t, c.source), table(t, c.target)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestReasons(t *testing.T) {
	source := table(t, "ID, UnitPrice, Qty Ordered, zip, c1=x@a.example, ord_dt:bigint")
	target := table(t, "id, unit_price, ordered_quantity, postal_code, contact=y@a.example, order_date:date")
	want := []string{"same name", "same words", "abbreviation, word order", "synonym", "both hold e-mail addresses", "abbreviation, but bigint is not date"}
	var got []string
	for _, choice := range match.Columns(source, target) {
		got = append(got, choice.Ranked()[0].Reason)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMatchesAreOneToOneInAnyOrder(t *testing.T) {
	words := rapid.SampledFrom(strings.Fields("cust customer id no 1 2 zip of the is flag É _ ß # st state l to ガ"))
	name := rapid.OneOf(rapid.String(), rapid.Map(rapid.SliceOfN(words, 1, 4), func(w []string) string { return strings.Join(w, "_") }))
	columns := rapid.SliceOfNDistinct(rapid.Map(name, func(name string) match.Column { return match.Column{Name: name} }), 0, 8,
		func(c match.Column) string { return c.Name })
	rapid.Check(t, func(t *rapid.T) {
		source, target := match.Table{Columns: columns.Draw(t, "source")}, match.Table{Columns: columns.Draw(t, "target")}
		shuffled := match.Table{Columns: rapid.Permutation(source.Columns).Draw(t, "shuffled")}
		again := match.Columns(shuffled, target)
		used := map[int]bool{}
		for i, choice := range match.Columns(source, target) {
			if choice.Match == nil {
				continue
			}
			name := source.Columns[choice.Match.Source].Name
			if used[choice.Match.Source] || again[i].Match == nil || shuffled.Columns[again[i].Match.Source].Name != name {
				t.Fatalf("%q is matched twice, or only in one order", name)
			}
			used[choice.Match.Source] = true
		}
	})
}

func BenchmarkWideTables(b *testing.B) {
	full := strings.Fields("customer order product invoice account amount quantity number date total")
	short := strings.Fields("cust ord prod inv acct amt qty nbr dt tot")
	digits := func(words []string, i int) string {
		return strings.Join([]string{words[i%10], words[i/10%10], words[i/100%10], words[i/1000]}, "_")
	}
	letters := func(i int) string { return string([]rune{'b' + rune(i%20), 'b' + rune(i/20%20), 'b' + rune(i/400)}) }
	for _, c := range []struct {
		name           string
		source, target func(i int) string
	}{
		{"numbered", func(i int) string { return fmt.Sprint("CUST_AMT_", i) }, func(i int) string { return fmt.Sprint("customer_amount_", i) }},
		{"ten words", func(i int) string { return digits(short, i) }, func(i int) string { return digits(full, i) }},
		{"similar words", func(i int) string { return "measure" + letters(i) }, func(i int) string { return "measures" + letters(i) }},
		{"values only", func(i int) string { return fmt.Sprint("a", i) }, func(i int) string { return fmt.Sprint("b", i) }},
	} {
		var values []string
		for i := range 20 {
			values = append(values, fmt.Sprintf("user%d@example.org", i))
		}
		var source, target match.Table
		for i := range model.MaxColumns {
			source.Columns = append(source.Columns, match.Column{Name: c.source(i), Type: model.Of(model.Text), Values: values})
			target.Columns = append(target.Columns, match.Column{Name: c.target(i), Type: model.Of(model.Text), Values: values})
		}
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				match.Columns(source, target)
			}
		})
	}
}
