package runner

import (
	"errors"
	"slices"

	"weft/model"
	"weft/runner/internal/store"
)

// nameOtherSheets adds to a missing column's problem that the table may be on another sheet, such as one behind a cover.
func nameOtherSheets(access *store.Access, err error) error {
	var refused *ProblemsError
	if !errors.As(err, &refused) {
		return err
	}
	missing := func(p model.Problem) bool {
		return p.Severity == model.Error && (p.Code == model.UnknownColumn || p.Code == model.MissingSourceColumn)
	}
	if i := slices.IndexFunc(refused.Problems, missing); i >= 0 {
		refused.Problems[i].Message += access.SheetAdvice()
	}
	return err
}
