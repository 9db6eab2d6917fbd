package dialect

import (
	"weft/model"
	"weft/sqlgen/internal/form"
)

// Print returns a value as the text that previews and CSV files show, the same on all engines.
func (d *Dialect) Print(sql string, t model.Type) string {
	text := model.Of(model.Text)
	switch {
	case t.Kind == model.Float && d.LeavesFloats:
		return sql
	case t.Array:
		return d.Cast(d.ToJSON(sql, t), text)
	case t.Kind == model.Text:
		return sql
	case t.Kind == model.Numeric && t.Precision == 0:
		return d.apply(form.PrintNumeric, text, sql)
	case t.Kind == model.Numeric && t.Precision == t.Scale:
		return d.apply(form.PrintFraction, text, sql)
	case t.Is(model.Float):
		return d.apply(form.PrintFloat, text, sql)
	case t.Is(model.Interval):
		return d.apply(form.PrintInterval, text, sql)
	case t.Is(model.Binary):
		return d.apply(form.PrintBinary, text, sql)
	case t.Is(model.Geometry):
		return d.apply(form.PrintGeometry, text, sql)
	}
	template, _ := d.FormFor(form.Print, t, text)
	return d.Fill(template, text, []string{sql}, nil)
}

// ToJSON returns a value as JSON, spelled alike on all engines.
func (d *Dialect) ToJSON(sql string, t model.Type) string {
	json := model.Of(model.JSON)
	switch element := t.Element(); {
	case t == json:
		return sql
	case element.Is(model.Text, model.Unknown):
		return d.apply(form.JSONPlain, json, d.Cast(sql, t))
	case element.IsInteger(), element.Is(model.Boolean, model.Date, model.Other):
		return d.apply(form.JSONPlain, json, sql)
	case t.Array && element == model.Of(model.Numeric):
		return d.apply(form.JSONNumericArray, json, sql, d.ToJSON("item", element))
	case t.Array:
		return d.apply(form.JSONArray, json, sql, d.ToJSON("item", element))
	case t.Is(model.Numeric):
		return d.Cast(d.Print(sql, t), json)
	case t.Is(model.Float):
		return d.apply(form.JSONFloat, json, sql, d.Print(sql, t))
	case t.Is(model.Timestamp):
		return d.apply(form.JSONTimestamp, json, sql, d.Print(sql, t))
	case t.Is(model.Timestamptz):
		return d.apply(form.JSONTimestamptz, json, sql, d.Print(sql, t))
	}
	return d.apply(form.JSONPlain, json, d.Print(sql, t))
}

// DuckDBUnprint reads text that Print wrote, on any engine. A type that only a server has stays text.
func DuckDBUnprint(sql string, t model.Type) string {
	if t.Kind == model.Interval {
		// DuckDB takes no plus before a part.
		sql = "replace(" + sql + ", '+', '')"
	}
	switch {
	case t.Kind == model.Other || t.Kind == model.Geometry || t.Kind == model.Binary && t.Array:
		return sql
	case t.Array:
		sql = DuckDB.Cast(sql, model.Of(model.JSON))
	case t.Is(model.Binary):
		return "unhex(substr(" + sql + ", 3))"
	}
	return DuckDB.Cast(sql, t)
}
