package bind

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"weft/exprparse"
	"weft/model"
	"weft/sqlgen/internal/typed"
)

// Doubts returns those of a value that is a column as it stands.
func (v Value) Doubts() model.Doubts {
	if len(v.Reads) == 1 && v.Reads[0].SQL == v.SQL {
		return v.Reads[0].Doubts
	}
	return model.Doubts{}
}

// KeyDoubt is the doubt that stops rows from being matched or grouped by the value. Text made of a number keeps that number's.
func (v Value) KeyDoubt() string {
	doubt := v.Doubts().Key
	for _, column := range v.Reads {
		if v.Type.Is(model.Text) && !v.Summary {
			doubt = cmp.Or(doubt, column.Doubts.Key)
		}
	}
	return doubt
}

// doubted is a place where an expression reads a column that is in doubt.
type doubted struct {
	node   *node
	doubts model.Doubts
}

// noteDoubts records a node whose value is such a column. A column without values becomes a NULL of the type on trial.
func (b *binder) noteDoubts(n *node, x typed.Expr) typed.Expr {
	if !x.IsName {
		return x
	}
	i := slices.IndexFunc(b.found.Reads, func(column *Column) bool { return column.SQL == x.SQL })
	if i < 0 || b.found.Reads[i].Doubts == (model.Doubts{}) {
		return x
	}
	column := b.found.Reads[i]
	b.doubted = append(b.doubted, doubted{n, column.Doubts})
	if t := b.trialTypes[column]; t.Kind != model.Unknown {
		return b.Null(t)
	}
	return x
}

// valuelessTypes are tried in turn for a column that has no values. The first leaves it text.
var valuelessTypes = []model.Type{{}, typed.Bigint, typed.Date, typed.Boolean}

// whole binds an expression. If it is wrong with its valueless columns as text, it tries other types for them.
func (s *Scope) whole(text string, root func(*binder) typed.Expr) (Value, []model.Problem) {
	const mostTrials = 256
	b := s.binder(text)
	v, problems := b.finish(root(b))
	if b.errors == 0 {
		return v, problems
	}
	valueless := slices.DeleteFunc(slices.Clone(v.Reads), func(column *Column) bool { return !column.Doubts.Valueless })
	kinds := len(valuelessTypes)
	for trial := 1; len(valueless) > 0 && trial < mostTrials; trial++ {
		b = s.binder(text)
		b.trialTypes = map[*Column]model.Type{}
		// The trial's digits pick the types. Past four columns they repeat.
		rest := trial
		for i, column := range valueless {
			if i%4 == 0 {
				rest = trial
			}
			b.trialTypes[column] = valuelessTypes[rest%kinds]
			rest /= kinds
		}
		if rest > 0 && len(valueless) < 4 {
			break
		}
		if other, otherProblems := b.finish(root(b)); b.errors == 0 {
			return other, otherProblems
		}
	}
	return v, problems
}

// reportDoubts puts the file's own cause before each type error, and refuses the uses that depend on an answer.
func (b *binder) reportDoubts(tree *node) {
	if len(b.doubted) == 0 {
		return
	}
	for i, problem := range b.problems {
		for _, d := range b.doubted {
			if problem.Code == model.WrongType && d.doubts.Order != "" && problem.Span.Start <= d.node.Start && d.node.End <= problem.Span.End {
				b.problems[i].Message = model.WithCause(d.doubts.Order, problem.Message)
				break
			}
		}
	}
	if b.errors == 0 {
		b.refuseDoubtfulUses(tree)
	}
}

func (b *binder) doubtsAt(n *node) model.Doubts {
	if i := slices.IndexFunc(b.doubted, func(d doubted) bool { return d.node == n }); i >= 0 {
		return b.doubted[i].doubts
	}
	// asc(x) and its like are as x.
	if c, isCall := invocationOf(n); isCall && c.operand() != nil {
		if _, isOrder := orderings[c.name]; isOrder {
			return b.doubtsAt(c.operand())
		}
	}
	return model.Doubts{}
}

var isoDate = regexp.MustCompile(`^\d{4}-\d\d-\d\d`)

func (b *binder) refuseDoubtfulUses(n *node) {
	refuse := func(doubt func(model.Doubts) string, nodes ...*node) {
		for _, use := range listed(nodes...) {
			if message := doubt(b.doubtsAt(use)); message != "" {
				b.report(use.Span, model.OpenQuestion, "%s", message)
			}
		}
	}
	conversion := func(d model.Doubts) string { return d.Conversion }
	order := func(d model.Doubts) string { return d.Order }
	key := func(d model.Doubts) string { return d.Key }
	c, isCall := invocationOf(n)
	operands := append([]*node{c.receiver}, c.args...)
	c.name = strings.ToLower(c.name)
	switch {
	case n.Kind == exprparse.Compare && slices.ContainsFunc(n.Operators, func(op string) bool { return strings.ContainsAny(op, "<>") }):
		refuse(order, n.Args...)
	case n.Kind == exprparse.Compare && slices.ContainsFunc(n.Args, func(arg *node) bool { return isoDate.MatchString(arg.Text) }):
		refuse(conversion, n.Args...)
	case !isCall:
	case c.is("cast", "try_cast") && !castsToText(c):
		refuse(conversion, operands...)
	case c.is("min", "max", "least", "greatest", "between", "within_group", "order_by"):
		refuse(order, operands...)
	case c.is("distinct", "group_by"):
		refuse(key, operands...)
	case c.is("over"):
		refuse(key, c.argument(0, "partition_by"))
		refuse(order, c.argument(1, "order_by"))
	}
	for _, arg := range n.Args {
		if arg != nil {
			b.refuseDoubtfulUses(arg)
		}
	}
}

func castsToText(c invocation) bool {
	position := 1
	if c.receiver != nil {
		position = 0
	}
	silent := &binder{Builder: &typed.Builder{}, scope: &Scope{}}
	to, _ := silent.typeNamed(c.argument(position, "type_"))
	return to.Is(model.Text)
}
