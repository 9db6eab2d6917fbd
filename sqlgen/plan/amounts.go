package plan

import (
	"weft/model"
	"weft/sqlgen/catalog"
)

// mayRoundAmount reports whether a column's type has fewer places than an amount that it reads from text may have.
// As in the reading of a file, such rounding is a loss.
func (m *mapper) mayRoundAmount(c *targetColumn, from, to model.Type) bool {
	_, places := to.Digits()
	if from != model.Of(model.Numeric) || !to.IsNumber() || to.Is(model.Float) || places >= model.BareScale {
		return false
	}
	_, isAmount := catalog.AmountPlaces(m.def, c.def, "source")
	return isAmount
}
