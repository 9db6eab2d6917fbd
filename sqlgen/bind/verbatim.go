package bind

import (
	"errors"
	"slices"
	"strings"

	"weft/exprparse"
	"weft/model"
	"weft/sqlgen/catalog"
	"weft/sqlgen/internal/sqltext"
	"weft/sqlgen/internal/typed"
)

// literalColumn binds one SQL value, after the guard has passed it.
func (b *binder) literalColumn(c invocation) typed.Expr {
	written := c.argument(0, "text")
	if written == nil || written.Kind != exprparse.String {
		return b.report(c.node.Span, model.UnsafeSQL, "literal_column takes its SQL as one string in quotes, so that it can be checked. Put a {variable} inside the string")
	}
	tokens, err := b.guarded(written.Text)
	if undefined := (*model.UndefinedError)(nil); errors.As(err, &undefined) {
		return b.unset(err)
	} else if err != nil {
		return b.report(written.Span, model.UnsafeSQL, "%v", err)
	}
	asked := slices.Clone(tokens)
	p := &probe{builder: b.Builder}
	traits := b.resolveNames(sqltext.CodeOf(tokens), sqltext.CodeOf(asked), p)
	switch {
	case traits&typed.Summary != 0 && b.noSummary != "":
		return b.report(written.Span, model.WrongType, "this holds a summary, which is not possible %s", b.noSummary)
	case traits&typed.Window != 0 && b.noWindow != "":
		return b.report(written.Span, model.WrongType, "a window is not possible %s", b.noWindow)
	}
	t, err := b.ask(p, "("+sqltext.Join(asked)+")", traits&typed.Summary != 0)
	if err != nil {
		code, reason := explain(err)
		return b.report(written.Span, code, "%s does not accept this SQL: %s. Check its spelling, and put names with spaces in double quotes", b.Dialect.Title, reason)
	}
	x := b.foreign(typed.Expr{SQL: "(" + strings.TrimSpace(sqltext.Join(tokens)) + ")", Traits: traits | p.traits}.Holding(p.values...), t)
	if typeName := c.argument(1, "type_"); typeName != nil {
		to, _ := b.typeNamed(typeName)
		return b.converted(c.node, typed.Operand{Expr: x}, to.Type, true)
	}
	return x
}

// guarded checks SQL as it is written, and again with its variables filled in.
func (b *binder) guarded(sql string) ([]sqltext.Token, error) {
	if strings.Contains(sql, "#") {
		return nil, sqltext.ErrHash
	}
	expanded, err := sqltext.Expand(sql, b.scope.Variables)
	if err != nil {
		if _, unsafe := sqltext.CheckValue(sql); unsafe != nil {
			return nil, unsafe
		}
		return nil, err
	}
	return sqltext.CheckValue(expanded)
}

// The words that are never a column without quotes, and the summaries that the catalogue leaves to the engines.
const (
	reservedWords = "all and any array as asc between both case cast collate current_date current_time current_timestamp desc distinct " +
		"else end false from ilike in is leading like localtime localtimestamp not null or order over then trailing true when where"
	engineSummaries = "bit_and bit_or bit_xor json_agg jsonb_agg json_object_agg list any_value arg_max arg_min max_by min_by product " +
		"quantile_cont quantile_disc approx_count_distinct count_if regr_slope regr_intercept regr_r2 regr_count st_union st_extent"
	volatileFunctions = "random gen_random_uuid uuid uuidv4 uuidv7 clock_timestamp"
)

// resolveNames points the names in code at the row's columns, and those in asked at the probe's.
func (b *binder) resolveNames(code, asked sqltext.Code, p *probe) typed.Traits {
	var traits typed.Traits
	outer := b.summarized
	defer func() { b.summarized = outer }()
	ends := callEnds(code)
	summaryEnd := -1
	for i := 0; i < len(code); i++ {
		switch t := code.At(i); {
		case t.Is("over"):
			traits |= typed.Window
		case t.Is(volatileFunctions) && code.At(i+1).Is("("):
			traits |= typed.Volatile
		case t.Kind == sqltext.Word && code.At(i+1).Is("("):
			f := catalog.Find(catalog.Func, t.Text)
			if (f != nil && f.Role == catalog.Summary || t.Is(engineSummaries)) && !code.At(ends[i+1]+1).Is("over") {
				traits |= typed.Summary
				summaryEnd = max(summaryEnd, ends[i+1])
			}
		case mayBeColumn(code, i):
			b.summarized = outer || i < summaryEnd && b.query == nil
			if x, length := b.sqlColumn(code, i); length > 0 {
				for j := i; j < i+length; j++ {
					code[j].Text = ""
					asked[j].Text = ""
				}
				code[i].Text = x.SQL
				asked[i].Text = b.Dialect.Name(p.stand(x).SQL)
				if _, constant := x.Literal(); constant || x.IsNull() {
					code[i].Text = "(" + x.SQL + ")"
					asked[i].Text = "(" + x.SQL + ")"
				}
				i += length - 1
			} else if b.hasOpenTable() {
				p.traits |= typed.Vague
			}
		}
	}
	return traits
}

// callEnds gives, for each opening parenthesis, the last token of its call, with FILTER and WITHIN GROUP.
func callEnds(code sqltext.Code) map[int]int {
	ends := map[int]int{}
	var closers []int
	for i := len(code) - 1; i >= 0; i-- {
		switch {
		case code.At(i).Is(")"):
			closers = append(closers, i)
		case code.At(i).Is("("):
			end := closers[len(closers)-1]
			if code.At(end+1).Is("filter") && code.At(end+2).Is("(") {
				end = ends[end+2]
			} else if code.At(end+1).Is("within") && code.At(end+3).Is("(") {
				end = ends[end+3]
			}
			ends[i] = end
			closers = closers[:len(closers)-1]
		}
	}
	return ends
}

// mayBeColumn reports whether a name stands where a value can, rather than as a keyword, a type or a field.
func mayBeColumn(code sqltext.Code, i int) bool {
	t := code.At(i)
	before := code.At(i - 1)
	after := code.At(i + 1)
	if _, isName := t.Name(); !isName || t.Is(reservedWords) || before.Is(":: as . collate nulls") || after.Is("( =>") || after.Kind == sqltext.String {
		return false
	}
	followsValue := before.Kind == sqltext.String || before.Kind == sqltext.Number || before.Is(") ]")
	switch {
	case t.Kind == sqltext.QuotedName:
		return true
	case followsValue, before.Is("(") && code.At(i-2).Is("extract"), before.Is("at with without") && t.Is("time"):
		return false
	}
	inWindow := after.Is("by") || t.Is("rows range groups") && after.Is("between unbounded current") || t.Is("row") && before.Is("current")
	return !inWindow
}

// sqlColumn binds name or table.name, and returns how many tokens that took.
func (b *binder) sqlColumn(code sqltext.Code, i int) (typed.Expr, int) {
	name, _ := code.At(i).Name()
	if member, isName := code.At(i + 2).Name(); isName && code.At(i+1).Is(".") {
		if table := b.findTable(name); table != nil && table.Find(member) != nil && (table.Relation == "" || b.query != nil) {
			return b.column(table, table.Find(member)), 3
		}
	}
	if b.query != nil {
		for _, table := range b.query.tables {
			if column := table.Find(name); column != nil {
				return b.column(table, column), 1
			}
		}
	}
	if v, named := b.scope.Named[name]; named {
		return b.named(v), 1
	}
	if column, having := b.findBare(name); column != nil {
		return b.column(having[0], column), 1
	}
	return typed.Expr{}, 0
}

// operator binds x.op('…')(y).
func (b *binder) operator(op, call invocation) typed.Expr {
	written := op.argument(0, "opstring")
	if written == nil || written.Kind != exprparse.String {
		return b.report(op.node.Span, model.UnsafeSQL, "op takes one operator in quotes, as in x.op('||')(y)")
	}
	operator, err := sqltext.CheckOperator(written.Text)
	switch {
	case err != nil:
		return b.report(written.Span, model.UnsafeSQL, "%v", err)
	case len(call.args) != 1 || len(call.keywords) > 0:
		return b.misused(op, "x.op('||')(y)")
	case operator == "in" || operator == "not in":
		return b.membership(call.node, b.operand(op.receiver), call.args[0], operator != "in")
	}
	left := b.operand(op.receiver)
	right := b.operand(call.args[0])
	x, y := left.Expr, right.Expr
	if result, known := catalog.Operate(b.Builder, operator, x, y); known {
		return b.risking(call.node, result, []typed.Operand{left, right}, func() typed.Risks {
			return catalog.OperatorRisks(b.Builder, operator, left, right, result)
		})
	}
	b.risk(call.node, typed.RisksOf(left, right).Absorbed())
	p := &probe{builder: b.Builder}
	template := "($1 " + strings.ToUpper(operator) + " $2)"
	t, err := b.ask(p, b.Fill(template, typed.Unknown, p.stand(x), p.stand(y)).SQL, false)
	if err != nil {
		return b.report(written.Span, model.WrongType, "%s has no operator %s for %s and %s. Convert them with cast, or use a function",
			b.Dialect.Title, operator, typed.WithArticle(x.Type), typed.WithArticle(y.Type))
	}
	return b.checked(call.node, b.foreign(b.Fill(template, t, x, y), t), x, y)
}
