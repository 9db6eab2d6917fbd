package exprparse

import (
	"strings"

	"github.com/alecthomas/participle/v2/lexer"
)

// folder turns the grammar's flat lists into a tree. After its first fault, the tree means nothing.
type folder struct {
	text      string
	tokens    []Token
	fault     *Error
	recursion int
}

// run is a position in a sequence: the operand that is next, less its prefixes before the index.
type run struct {
	operand *operand
	prefix  int
	links   []*link
}

func (r *run) operator() string {
	if len(r.links) == 0 {
		return ""
	}
	return r.links[0].Operator.Value
}

func (r *run) advance() { r.operand, r.prefix, r.links = r.links[0].Operand, 0, r.links[1:] }

func (f *folder) token(symbol lexer.Token) Token { return f.tokens[symbol.Pos.Offset] }

func (f *folder) fail(fault *Error) *Node {
	if f.fault == nil {
		f.fault = fault
	}
	return &Node{Kind: None, Span: fault.Span}
}

func (f *folder) node(kind Kind, text string, span Span, args ...*Node) *Node {
	n := &Node{Kind: kind, Text: text, Span: span, Args: args}
	for i, arg := range args {
		step := 1
		if kind == Keyword || i == 0 && (kind == Binary || kind == Call) {
			step = 0
		}
		n.depth, n.height = max(n.depth, arg.depth+step), max(n.height, arg.height+1)
	}
	if n.depth > MaxDepth+1 || n.height > maxHeight {
		return f.fail(tooDeep(span))
	}
	return n
}

func (f *folder) join(kind Kind, text string, args ...*Node) *Node {
	return f.node(kind, text, Span{args[0].Start, args[len(args)-1].End}, args...)
}

func (f *folder) single(s *sequence) *Node {
	r := &run{operand: s.First, links: s.Links}
	return f.finish(r, f.climb(r, conditionalLevel))
}

const assignment = "= gives a named argument its value. To compare two values write =="

// finish returns n if nothing is left of the run.
func (f *folder) finish(r *run, n *Node) *Node {
	if len(r.links) == 0 {
		return n
	}
	switch token := f.token(r.links[0].Operator); token.Text {
	case "=":
		return f.fail(errorAt(token.Span, assignment))
	case ":":
		return f.fail(errorAt(token.Span, "a colon belongs in a dict such as {'a': 1}. For a part of a text use func.slice_string"))
	default:
		return f.fail(errorAt(token.Span, "this else has no if. Write a if condition else b"))
	}
}

// climb reads operators of the given level and above.
func (f *folder) climb(r *run, lowest int) *Node {
	f.recursion++
	defer func() { f.recursion-- }()
	if f.recursion > 2*maxHeight {
		return f.fail(tooDeep(Span{0, len(f.text)}))
	}
	left := f.prefixed(r, lowest)
	for f.fault == nil && infixLevel(r.operator()) >= lowest {
		switch operator := r.operator(); infixLevel(operator) {
		case conditionalLevel:
			left = f.conditional(r, left)
		case compareLevel:
			left = f.comparison(r, left)
		case orLevel, andLevel, barLevel, ampersandLevel:
			operands, _ := f.chain(r, left)
			left = f.join(Logic, operator, operands...)
		default:
			r.advance()
			left = f.join(Binary, operator, left, f.climb(r, min(infixLevel(operator)+1, signLevel)))
		}
	}
	return left
}

func (f *folder) prefixed(r *run, lowest int) *Node {
	if r.prefix == len(r.operand.Prefixes) {
		return f.operand(r.operand)
	}
	token := f.token(r.operand.Prefixes[r.prefix].Operator)
	if prefixLevel(token.Text) < lowest {
		return f.fail(errorAt(token.Span, "not needs parentheses here: (not …)"))
	}
	r.prefix++
	inner := f.climb(r, prefixLevel(token.Text))
	return f.node(Unary, token.Text, Span{token.Start, inner.End}, inner)
}

// chain reads all the operators of the next one's level.
func (f *folder) chain(r *run, first *Node) (operands []*Node, operators []string) {
	operands = []*Node{first}
	for level := infixLevel(r.operator()); f.fault == nil && infixLevel(r.operator()) == level; {
		operators = append(operators, r.operator())
		r.advance()
		operands = append(operands, f.climb(r, level+1))
	}
	return operands, operators
}

func (f *folder) conditional(r *run, then *Node) *Node {
	keyword := f.token(r.links[0].Operator)
	r.advance()
	condition := f.climb(r, orLevel)
	switch r.operator() {
	case "else":
		r.advance()
		return f.join(Conditional, "", then, condition, f.climb(r, conditionalLevel))
	case "=":
		return f.finish(r, condition)
	}
	return f.fail(errorAt(keyword.Span, "this if has no else. Write a if condition else b"))
}

func (f *folder) comparison(r *run, first *Node) *Node {
	operands, operators := f.chain(r, first)
	n := f.join(Compare, "", operands...)
	n.Operators = operators
	var gaps []Span
	for _, operand := range operands {
		gaps = logicGaps(operand, gaps)
	}
	if len(gaps) == 0 || f.fault != nil {
		return n
	}
	var mended strings.Builder
	from := n.Start
	for _, gap := range gaps {
		mended.WriteString("(" + f.text[from:gap.Start] + ") " + strings.TrimSpace(f.text[gap.Start:gap.End]) + " ")
		from = gap.End
	}
	mended.WriteString("(" + f.text[from:n.End] + ")")
	return f.fail(errorAt(n.Span, "& and | bind more tightly than a comparison, so each comparison needs parentheses: %s", abridge(mended.String())))
}

// logicGaps appends the places of each & and | that is outside parentheses.
func logicGaps(n *Node, gaps []Span) []Span {
	if n.Kind != Logic || n.grouped {
		return gaps
	}
	for i, arg := range n.Args {
		if i > 0 {
			gaps = append(gaps, Span{n.Args[i-1].End, arg.Start})
		}
		gaps = logicGaps(arg, gaps)
	}
	return gaps
}
