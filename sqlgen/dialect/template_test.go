package dialect

import (
	"errors"
	"strings"
	"testing"

	"weft/model"
	"weft/sqlgen/internal/form"
)

func arrayOf(kind model.Kind) model.Type { return model.Type{Kind: kind, Array: true} }

func TestFill(t *testing.T) {
	for template, want := range map[string]string{
		"f($2, $1, $1)":   "f($1, a, a)", // an argument is never read as a template
		"f($*)":           "f(a, $1)",
		"CAST($1 AS $T)":  "CAST(a AS decimal(9,2))",
		"round($1, $S)":   "round(a, 2)",
		"($1 $O 1)$W":     "(a + 1)",
		"'$[0]' || $3, $": "'$[0]' || $3, $",
	} {
		if got := Postgres.Fill(template, model.Decimal(9, 2), []string{"a", "$1"}, map[byte]string{'O': "+"}); got != want {
			t.Errorf("%s gives %s, want %s", template, got, want)
		}
	}
}

func TestTheNarrowestVariantWins(t *testing.T) {
	d := &Dialect{Expressions: Expressions{forms: []Forms{
		{form.Cast: "any", form.Cast.To(model.Date): "to date"},
		{form.Cast: "hidden", form.Cast.Of(model.Text): "of text", form.Cast.Of(model.Text).To(model.UUID): "both"},
		{form.Cast.OfComposite(): "composite", form.Cast.Of(model.Binary): form.Unsupported},
	}}}
	text, date, float := model.Of(model.Text), model.Of(model.Date), model.Of(model.Float)
	for _, c := range []struct {
		first, result model.Type
		want          string
	}{
		{text, model.Of(model.UUID), "both"},
		{text, date, "of text"},
		{float, date, "to date"},
		{float, text, "any"},
		{arrayOf(model.Text), arrayOf(model.Date), "any"},
		{model.Type{Kind: model.Other, Native: "map(varchar, bigint)"}, text, "composite"},
		{model.Type{Kind: model.Other, Native: "char(3)"}, text, "any"},
	} {
		if got, supported := d.FormFor(form.Cast, c.first, c.result); got != c.want || !supported {
			t.Errorf("%s to %s gives %q, %v, want %q", c.first, c.result, got, supported, c.want)
		}
	}
	if _, supported := d.FormFor(form.Cast, model.Of(model.Binary), text); supported {
		t.Error("a variant that is marked as unsupported is supported")
	}
	// Foreign has the same reference as Cast, and is still a form of its own.
	if got, _ := d.FormFor(form.Foreign, text, date); got != form.Foreign.Reference() {
		t.Errorf("a form that the dialect does not list gives %q", got)
	}
}

func TestFormsInOneUnit(t *testing.T) {
	for _, c := range []struct {
		d    *Dialect
		of   model.Kind
		want string
	}{
		{Trino, model.Date, "day($1)"},
		{Trino, model.Interval, "($1).days"},
		{DuckDB, model.Date, ""},
	} {
		if got := c.d.FormIn(form.DateField, form.Day, model.Of(c.of), model.Of(model.Bigint)); got != c.want {
			t.Errorf("%s gives %q for the day of a %s, want %q", c.d.Title, got, model.Of(c.of), c.want)
		}
	}
}

func TestPrint(t *testing.T) {
	for _, c := range []struct {
		d    *Dialect
		t    model.Type
		want string
	}{
		{Postgres, model.Of(model.Text), "x"},
		{Postgres, model.Decimal(9, 2), "CAST(x AS text)"},
		{Postgres, model.Of(model.Numeric), "CAST(trim_scale(x) AS text)"},
		{Postgres, model.Of(model.Float), "CAST(x + 0 AS text)"},
		{Postgres, arrayOf(model.Integer), "CAST(to_json(x) AS text)"},
		{DuckDB, model.Decimal(2, 2), "replace(CAST(x AS text), '.', '0.')"},
		{DuckDB, model.Of(model.Binary), `('\x' || lower(hex(x)))`},
		{Trino, model.Of(model.JSON), "x"},
		{Trino, model.Of(model.Date), "CAST(x AS varchar)"},
	} {
		if got := c.d.Print("x", c.t); got != c.want {
			t.Errorf("%s prints a %s as %s, want %s", c.d.Title, c.t, got, c.want)
		}
	}
}

func TestTypeNames(t *testing.T) {
	for typ, want := range map[model.Type][2]string{
		model.Of(model.Smallint):            {"smallint", "integer"},
		model.Of(model.Numeric):             {"decimal(38,10)", "decimal(38,10)"},
		arrayOf(model.Float):                {"double precision[]", "array(double)"},
		{Kind: model.Other, Native: "inet"}: {"inet", "inet"},
	} {
		if got := [2]string{Postgres.TypeName(typ), Trino.TypeName(typ)}; got != want {
			t.Errorf("%s is named %q, want %q", typ, got, want)
		}
	}
	for _, d := range All {
		for kind := model.Unknown; kind < model.Other; kind++ {
			if d.TypeName(model.Of(kind)) == "" {
				t.Errorf("%s has no name for %s", d.Title, model.Of(kind))
			}
		}
	}
}

func TestStopMarksItsMessage(t *testing.T) {
	const marked = "'weft-stop[' || m || ']weft-stop'"
	for d, want := range map[*Dialect]string{
		DuckDB:   "CAST(error(" + marked + ") AS date)",
		Postgres: "CASE WHEN CAST(concat(" + marked + ") AS boolean) THEN CAST(NULL AS date) END",
	} {
		if got := d.StopAs("m", model.Of(model.Date)); got != want {
			t.Errorf("%s stops with %s, want %s", d.Title, got, want)
		}
	}
	if got, stopped := Stopped(errors.New("not a boolean: \"weft-stop[row [1]\nis bad]weft-stop\"")); !stopped || got != "row [1]\nis bad" {
		t.Errorf("the message is %q, %v", got, stopped)
	}
	if got, stopped := Stopped(errors.New("division by zero")); stopped {
		t.Errorf("the engine's own error gives the message %q", got)
	}
}

func TestPostgresForItsVersion(t *testing.T) {
	for major, validates := range map[int]bool{15: false, 16: true} {
		template := PostgresFor(PostgresDatabase{Major: major, Encoding: "UTF8", KnowsLetters: true}).Form(form.TextToChecked)
		if strings.Contains(template, "pg_input_is_valid") != validates {
			t.Errorf("version %d checks text with %s", major, template)
		}
	}
	if template := Postgres.Form(form.TextToChecked); template != form.TextToChecked.Reference() {
		t.Errorf("the shared dialect was changed to %s", template)
	}
}

func TestPostgresForItsEncodingAndLocale(t *testing.T) {
	if got := PostgresFor(PostgresDatabase{Encoding: "LATIN1", KnowsLetters: true}).Holdable("aé€"); got != "aé" {
		t.Errorf("LATIN1 holds %q", got)
	}
	if got := PostgresFor(PostgresDatabase{Encoding: "UTF8", Collation: "icu"}).Lower("x"); got != `(lower((x COLLATE "icu")) COLLATE "default")` {
		t.Errorf("the C locale with a collation to borrow gives %s", got)
	}
	if got := PostgresFor(PostgresDatabase{Encoding: "SQL_ASCII"}).Lower("x"); !strings.Contains(got, "knows only the ASCII characters") {
		t.Errorf("SQL_ASCII gives %s", got)
	}
}
