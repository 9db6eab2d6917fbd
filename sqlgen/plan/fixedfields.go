package plan

import (
	"unicode"
	"unicode/utf8"

	"weft/model"
)

// bindFixedFields gives each fixed-width output a field for each of its columns. That of a reject's reason has no width.
func (m *mapper) bindFixedFields(bound *BoundStep) {
	var fields []model.FixedField
	for i, output := range bound.Outputs {
		if output.Target.Kind != InFile || output.Options(m.def.TargetOptions).Format != model.FixedFormat {
			continue
		}
		if fields == nil {
			fields = m.fixedFields(bound.written())
		}
		bound.Outputs[i].Fields = fields
		if output.Rejects {
			bound.Outputs[i].Fields = append(fields[:len(fields):len(fields)], model.FixedField{IsOpen: true})
		}
	}
}

func (m *mapper) fixedFields(columns []*targetColumn) []model.FixedField {
	const mostInLine = 16 * model.MaxWidth
	fields, line := make([]model.FixedField, len(columns)), int64(0)
	namedUnlisted := false
	for i, c := range columns {
		def := c.def
		pad, _ := utf8.DecodeRuneInString(def.Pad)
		oneOf(m.binder, c.at(model.KeyAlign), def.Align, []model.Align{model.AlignLeft, model.AlignRight})
		switch line += def.Width; {
		case def.Width == 0 && m.mode == Preview:
		case def.Width == 0 && c.listed == 0:
			if !namedUnlisted {
				m.fail(m.at(model.KeyTargetOptions), model.Invalid,
					"a fixed-width file needs the width of each column. List %s in target_columns, with its width", c.name)
			}
			namedUnlisted = true
		case def.Width == 0:
			m.fail(c.at(model.KeyWidth), model.Invalid, "%s has no width, which a fixed-width file needs. Set its width", c.name)
		case def.Width < 0 || def.Width > model.MaxWidth:
			m.fail(c.at(model.KeyWidth), model.Invalid, "the width of %s must be from 1 to 1,000,000", c.name)
		case line > mostInLine && line-def.Width <= mostInLine:
			m.fail(c.at(model.KeyWidth), model.Invalid, "with %s, a line has more than 16,000,000 characters. Lower the widths", c.name)
		case utf8.RuneCountInString(def.Pad) > 1 || unicode.IsControl(pad):
			m.fail(c.at(model.KeyPad), model.Invalid, "pad is %q, and must be one character, such as 0", def.Pad)
		case c.dtype.IsNumber() && (unicode.IsDigit(pad) && (pad != '0' || def.Align == model.AlignLeft) || pad == '-' || pad == '.'):
			m.fail(c.at(model.KeyPad), model.Invalid, "to pad %s with %s there would change its numbers. Use a space, or 0 with align: right",
				c.name, def.Pad)
		}
		fields[i] = model.FixedField{Width: int(def.Width), Align: def.Align, Pad: def.Pad}
	}
	return fields
}
