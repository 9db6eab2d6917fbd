package exprparse

import "strings"

// String returns text that parses to the same tree.
func (n *Node) String() string {
	var p printer
	p.print(n, conditionalLevel)
	return p.String()
}

type printer struct{ strings.Builder }

func (n *Node) level() int {
	switch n.Kind {
	case Unary:
		return prefixLevel(n.Text)
	case Binary, Logic:
		return infixLevel(n.Text)
	case Compare:
		return compareLevel
	case Conditional:
		return conditionalLevel
	}
	return atomLevel
}

// print writes n, in parentheses if it binds less tightly than the level.
func (p *printer) print(n *Node, lowest int) {
	if n.level() < lowest {
		p.list("(", []*Node{n}, ")")
		return
	}
	switch n.Kind {
	case String:
		p.WriteString(Quote(n.Text))
	case None:
		p.WriteString("None")
	case Variable:
		p.WriteString("{" + n.Text + "}")
	case Attribute, Index, Call:
		p.suffixed(n)
	case Keyword:
		p.list(n.Text+"=", n.Args, "")
	case List, Tuple, Dict:
		p.collection(n)
	case Unary, Binary, Logic, Compare, Conditional:
		p.operation(n)
	default:
		p.WriteString(n.Text)
	}
}

func (p *printer) list(open string, nodes []*Node, end string) {
	p.WriteString(open)
	for i, n := range nodes {
		switch {
		case open == "{" && i%2 == 1:
			p.WriteString(": ")
		case i > 0:
			p.WriteString(", ")
		}
		p.print(n, conditionalLevel)
	}
	p.WriteString(end)
}

func (p *printer) collection(n *Node) {
	switch {
	case n.Kind == List:
		p.list("[", n.Args, "]")
	case n.Kind == Dict:
		p.list("{", n.Args, "}")
	case len(n.Args) == 1:
		p.list("(", n.Args, ",)")
	default:
		p.list("(", n.Args, ")")
	}
}

func (p *printer) suffixed(n *Node) {
	if n.Args[0].Kind == Number {
		p.list("(", n.Args[:1], ")")
	} else {
		p.print(n.Args[0], atomLevel)
	}
	switch n.Kind {
	case Attribute:
		p.WriteString("." + n.Text)
	case Index:
		p.list("[", n.Args[1:], "]")
	default:
		p.list("(", n.Args[1:], ")")
	}
}

func (p *printer) operation(n *Node) {
	level := n.level()
	operators, levels := n.Operators, []int{level + 1}
	switch {
	case n.Kind == Unary:
		p.WriteString(strings.Replace(n.Text, "not", "not ", 1))
		levels = []int{level}
	case n.Kind == Conditional:
		operators, levels = []string{"if", "else"}, []int{orLevel, orLevel, conditionalLevel}
	case n.Kind == Compare:
		levels = []int{sumLevel}
	case level == powerLevel:
		levels = []int{atomLevel, signLevel}
	case n.Kind == Binary:
		levels = []int{level, level + 1}
	}
	for i, arg := range n.Args {
		switch {
		case i > 0 && operators != nil:
			p.WriteString(" " + operators[i-1] + " ")
		case i > 0:
			p.WriteString(" " + n.Text + " ")
		}
		p.print(arg, levels[min(i, len(levels)-1)])
	}
}
