package bind

import (
	"slices"

	"weft/sqlgen/internal/typed"
)

// queryRisks holds the risks of a select's clauses.
type queryRisks struct {
	// sure are the conditions of where that have no risk.
	sure                    []typed.Expr
	where, items, elsewhere typed.Risks
}

func (r queryRisks) isEmpty() bool { return len(r.where)+len(r.items)+len(r.elsewhere) == 0 }

// filterQuery binds the conditions of a select's where.
func (b *binder) filterQuery(q *query, conditions []*node) {
	for _, n := range conditions {
		for _, x := range b.conditionOperands(conjuncts(n)) {
			q.where = append(q.where, x.Expr)
			q.risks.where = append(q.risks.where, x.Risks...)
			if !slices.ContainsFunc(x.Risks, q.runsRisk) {
				q.risks.sure = append(q.risks.sure, x.Expr)
			}
		}
	}
}

// takeClauseRisks moves to a select the risks that one of its clauses has left.
func (b *binder) takeClauseRisks(q *query, c invocation) {
	for _, arg := range c.args {
		if c.is("select") {
			q.risks.items = append(q.risks.items, b.takeRisks(arg)...)
		} else {
			q.risks.elsewhere = append(q.risks.elsewhere, b.takeRisks(arg)...)
		}
	}
}

// hasColumn reports whether some SQL names a column of the select's own tables.
func (q *query) hasColumn(sql string) bool { return hasColumn(q.from(), sql) }

// runsRisk reports whether a risk is run in the select's own rows, and not once for the row around it.
func (q *query) runsRisk(r typed.Risk) bool {
	return holdsName(r.Lost, q.hasColumn) || r.Lost.Traits&^q.rowTraits&(typed.Summary|typed.Window) != 0
}

// riskOfQuery gives the row around a select the risks of that select. It must come before q is simplified.
func (b *binder) riskOfQuery(n *node, q *query, scalar bool) {
	if b.errors > 0 {
		return
	}
	var risks typed.Risks
	own := func(all typed.Risks) typed.Risks {
		inside, around := all.Split(q.runsRisk)
		for _, risk := range around.Absorbed() {
			risk.Reach = typed.OtherRows
			risks = append(risks, risk)
		}
		return inside
	}
	where, items, elsewhere := own(q.risks.where), own(q.risks.items), own(q.risks.elsewhere)
	ofValue, others := items.Split(func(r typed.Risk) bool { return scalar && r.Reach == typed.OwnRow })
	risks = append(risks, b.Rewrite(ofValue, func(lost typed.Expr) typed.Expr {
		same := *q
		same.items = []typed.Expr{lost}
		return b.scalar(n, &same)
	})...)
	for _, risk := range where {
		risks = append(risks, b.riskAmong(n, q, q.risks.sure, risk)...)
	}
	for _, risk := range slices.Concat(others, elsewhere) {
		risks = append(risks, b.riskAmong(n, q, q.where, risk)...)
	}
	b.risk(n, risks)
}

// riskAmong is the risk that any of a select's rows which meet some conditions loses a value.
func (b *binder) riskAmong(n *node, q *query, conditions []typed.Expr, risk typed.Risk) typed.Risks {
	among := query{outer: q.outer, tables: q.tables, forced: q.forced, rowTraits: q.rowTraits, where: slices.Clip(conditions)}
	exists := func() typed.Expr {
		test := b.Fill("(EXISTS $1)", typed.Boolean, b.selectSQL(&among, []typed.Expr{typed.Int(1)}, typed.Boolean))
		return b.Case(test, typed.String(b.text[n.Start:n.End]))
	}
	switch traits := risk.Lost.Traits &^ q.rowTraits; {
	case traits&typed.Window != 0:
		return nil
	case traits&typed.Summary != 0:
		among.groupBy = q.groupBy
		among.having = []typed.Expr{b.IsPresent(risk.Lost)}
		risk.Lost = exists()
	case holdsName(risk.Lost, func(sql string) bool { return !q.hasColumn(sql) }):
		// Some engines let a subquery read the row around it only in its where, so the value cannot be shown.
		among.where = append(among.where, b.IsPresent(risk.Lost))
		risk.Lost = exists()
	default:
		least := b.Unordered(b.Fill("min($1)", typed.Text, b.Ordered(risk.Lost)))
		least.Traits |= typed.Summary
		risk.Lost = b.selectSQL(&among, []typed.Expr{least}, typed.Text)
	}
	return typed.Risks{{Lost: risk.Lost, To: risk.To, Reach: typed.OtherRows}}
}
