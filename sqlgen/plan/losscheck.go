package plan

import (
	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/sqltree"
)

// lossCheck watches a value whose computing may lose another.
type lossCheck struct {
	// subject is the entry of a report, without its count and examples.
	subject model.Loss
	// lost is the value that a row loses, as text, or NULL. It reads some of reads.
	lost  bind.Value
	reads []*bind.Column
	// orStop makes the watched value stop the statement at a loss, which is cheaper than a test beside it.
	// It is used only where isHeld says that the value reaches the step's result by way of the layers.
	orStop func(value sqltree.Expr) sqltree.Expr
	isHeld bool
}

// newLossCheck returns nil where no loss is possible.
func newLossCheck(subject model.Loss, loss bind.Loss) *lossCheck {
	if !loss.Possible() {
		return nil
	}
	subject.Type = loss.Type()
	return &lossCheck{subject: subject, lost: loss.Lost()}
}

// settingLoss names the losses of a setting. of tells it from others of its kind, and may be empty.
func settingLoss(key model.Setting, of string) model.Loss {
	if of != "" {
		of = " of " + of
	}
	return model.Loss{Column: string(key) + of, Setting: key}
}

// trusts reports whether the rows being built may stop the statement at a loss, in place of being counted.
// That is the same thing only where the engine has to look at every one of them.
func (w *writer) trusts() bool { return w.options.Trusting && !w.skipping }

// maySkip records whether the engine may leave out some of the rows that are built until done is called,
// because something after them discards rows, or needs only the first few.
func (w *writer) maySkip(may bool) (done func()) {
	before := w.skipping
	w.skipping = before || may
	return func() { w.skipping = before }
}

// stopTest is a condition that is true, or stops the statement at a row that loses a value.
func (w *writer) stopTest(c *lossCheck) sqltree.Expr {
	w.trusted = true
	return sqltree.Format("CASE WHEN %s THEN %s ELSE true END", isPresent(c.lost.Expr()), w.dialect.StopAtLoss(model.Of(model.Boolean)))
}

// checkLosses has some rows stop the statement at a loss if they can, and otherwise notes where to count.
func (w *writer) checkLosses(from relation, checks []*lossCheck) relation {
	checked := from
	var counted []*lossCheck
	for _, c := range checks {
		if w.trusts() && !c.lost.Window {
			checked = checked.only(w.stopTest(c))
		} else {
			counted = append(counted, c)
		}
	}
	w.countLossesAt(from, counted...)
	return checked
}

func isPresent(value sqltree.Expr) sqltree.Expr { return sqltree.Format("%s IS NOT NULL", value) }
