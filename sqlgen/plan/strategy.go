package plan

import (
	"slices"

	"weft/model"
	"weft/sqlgen/bind"
)

// bindKeys gives each output of an upsert or strategy its keys: the step's, or else its table's primary key.
func bindKeys(m *mapper, bound *BoundStep) {
	const needed = "write: %s needs keys: the target columns that identify a row"
	names := model.NewNames(model.ColumnNames(bound.Columns()))
	isMissing := func(key string) bool { return !names.Taken(key) && !m.open }
	if i := slices.IndexFunc(m.def.Keys, isMissing); i >= 0 {
		key := m.def.Keys[i]
		m.invalid(model.KeyKeys, "the key %s is not a column that the step writes. %s", key, model.Choose(key, names.List()))
	}
	given := m.def.Keys
	for i, output := range bound.Outputs {
		bound.Outputs[i].Keys = given
		if len(given) > 0 || !output.Merges() || output.unset != nil {
			continue
		}
		primary, err := m.compiler.catalog.PrimaryKey(output.Target)
		switch missing := slices.IndexFunc(primary, isMissing); {
		case err != nil:
			m.failAtRun(m.at(model.KeyKeys), model.Invalid, "%v", err)
		case len(primary) == 0:
			m.invalid(model.KeyKeys, needed+". %s has no primary key to stand for them", m.def.Write, output.Target)
		case missing >= 0:
			m.invalid(model.KeyKeys, needed+". The step does not write %s, of the primary key of %s", m.def.Write, primary[missing], output.Target)
		}
		bound.Outputs[i].Keys = primary
		// The doubts about a key concern these too.
		m.def.Keys = slices.Concat(m.def.Keys, primary)
	}
	if len(given) == 0 && !slices.ContainsFunc(bound.Outputs, Output.Merges) {
		m.invalid(model.KeyKeys, needed, m.def.Write)
	}
}

func bindStrategy(m *mapper) *bind.Value {
	place := m.at(model.KeyStrategy)
	if m.def.Strategy == "" {
		m.fail(place, model.Invalid, "write: strategy needs a strategy, such as IIF(result.active, DD_INSERT, DD_DELETE)")
		return nil
	}
	v := m.expression(m.resultScope(), m.def.Strategy, place)
	if !v.Type.IsNumber() && !v.Type.Is(model.Unknown) {
		m.fail(place, model.WrongType, "the strategy gives %s. It must give DD_INSERT, DD_UPDATE, DD_DELETE or DD_REJECT", v.Type)
	}
	return &v
}
