package dialect

import "weft/model"

// Print returns a value as the text that previews and CSV files show, the same on all engines.
func (d *Dialect) Print(sql string, t model.Type) string {
	text := model.Of(model.Text)
	switch {
	case t.Array:
		return d.Cast(d.ToJSON(sql, t), text)
	case t.Kind == model.Text:
		return sql
	case t.Kind == model.Numeric && t.Precision == 0:
		return d.apply("print_numeric", text, sql)
	case t.Kind == model.Numeric && t.Precision == t.Scale:
		return d.apply("print_fraction", text, sql)
	case t.Is(model.Float, model.Interval, model.Binary, model.Geometry):
		return d.apply("print_"+t.String(), text, sql)
	}
	template, _ := d.FormFor("print", t, text)
	return d.Fill(template, text, []string{sql}, nil)
}

// ToJSON returns a value as JSON, spelled alike on all engines.
func (d *Dialect) ToJSON(sql string, t model.Type) string {
	json := model.Of(model.JSON)
	switch element := t.Element(); {
	case t == json:
		return sql
	case element.Is(model.Text, model.Unknown):
		return d.apply("json_plain", json, d.Cast(sql, t))
	case element.IsInteger(), element.Is(model.Boolean, model.Date, model.Other):
		return d.apply("json_plain", json, sql)
	case t.Array && element == model.Of(model.Numeric):
		return d.apply("json_numeric_array", json, sql, d.ToJSON("item", element))
	case t.Array:
		return d.apply("json_array", json, sql, d.ToJSON("item", element))
	case t.Is(model.Numeric):
		return d.Cast(d.Print(sql, t), json)
	case t.Is(model.Float, model.Timestamp, model.Timestamptz):
		return d.apply("json_"+t.String(), json, sql, d.Print(sql, t))
	}
	return d.apply("json_plain", json, d.Print(sql, t))
}
