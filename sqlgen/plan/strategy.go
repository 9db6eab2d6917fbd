package plan

import (
	"weft/model"
	"weft/sqlgen/bind"
)

// RejectReason names the last column of a reject_target.
const RejectReason = "reject_reason"

// checkMerge checks the settings of an upsert or strategy against the step's columns.
func checkMerge(m *mapper, columns []model.Column) {
	if len(m.def.Keys) == 0 {
		m.invalid(model.KeyKeys, "write: %s needs keys: the target columns that identify a row", m.def.Write)
	}
	names := model.NewNames(model.ColumnNames(columns))
	for _, key := range m.def.Keys {
		if _, found := names.Find(key); !found && !m.open {
			m.invalid(model.KeyKeys, "the key %s is not a column that the step writes. %s", key, model.Choose(key, names.List()))
		}
	}
	if m.def.RejectTarget != "" && names.Taken(RejectReason) {
		m.fail(m.at(model.KeyRejectTarget), model.DuplicateTarget,
			"the reject_target adds a column %s, and the step already has one. Rename it", RejectReason)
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
