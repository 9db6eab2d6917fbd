package exprparse

import "strings"

func (f *folder) operand(o *operand) *Node {
	var n *Node
	if o.Brackets != nil {
		n = f.collection(o.Brackets)
	} else {
		n = f.atom(f.token(o.Atom))
	}
	for _, suffix := range o.Suffixes {
		if suffix.Brackets != nil {
			n = f.applied(n, suffix.Brackets)
		} else {
			name := f.token(suffix.Attribute)
			n = f.node(Attribute, name.Text, Span{n.Start, name.End}, n)
		}
	}
	return n
}

func (f *folder) atom(token Token) *Node {
	switch token.Class {
	case NumberToken:
		return f.node(Number, strings.ReplaceAll(token.Text, "_", ""), token.Span)
	case StringToken:
		return f.joinedStrings(token.Span)
	case VariableToken:
		return f.node(Variable, strings.Trim(token.Text, "{}"), token.Span)
	case ConstantToken:
		switch strings.ToLower(token.Text) {
		case "true":
			return f.node(Bool, "True", token.Span)
		case "false":
			return f.node(Bool, "False", token.Span)
		}
		return f.node(None, "", token.Span)
	}
	return f.node(Name, token.Text, token.Span)
}

func (f *folder) joinedStrings(span Span) *Node {
	var value strings.Builder
	previous := Token{Span: Span{End: -1}}
	for _, token := range Tokens(f.text[span.Start:span.End]) {
		if token.Class != StringToken {
			continue
		}
		// Python would read SQL's 'O''Brien' as OBrien.
		if token.Start == previous.End && token.Text[0] == previous.Text[len(previous.Text)-1] {
			return f.fail(errorAt(span, `a doubled quote is not an escape here. Write "O'Brien" or 'O\'Brien'`))
		}
		part, err := unquote(token.Text)
		if err != nil {
			return f.fail(errorAt(span, "%v", err))
		}
		value.WriteString(part)
		previous = token
	}
	return f.node(String, value.String(), span)
}

// items folds what stands between brackets, each item by read.
func (f *folder) items(b *brackets, read func(*sequence) []*Node) ([]*Node, Span) {
	var nodes []*Node
	for i, item := range b.Items {
		if i > 0 && !b.Items[i-1].Comma {
			f.fail(unexpected(f.tokens, firstToken(item.Value.First)))
		}
		if f.fault == nil {
			nodes = append(nodes, read(item.Value)...)
		}
	}
	return nodes, Span{f.token(b.Open).Start, f.token(b.Close).End}
}

func firstToken(o *operand) int {
	switch {
	case len(o.Prefixes) > 0:
		return o.Prefixes[0].Operator.Pos.Offset
	case o.Brackets != nil:
		return o.Brackets.Open.Pos.Offset
	}
	return o.Atom.Pos.Offset
}

func (f *folder) plainItem(s *sequence) []*Node { return []*Node{f.single(s)} }

func (f *folder) dictItem(s *sequence) []*Node {
	r := &run{operand: s.First, links: s.Links}
	key := f.climb(r, conditionalLevel)
	if r.operator() != ":" {
		return []*Node{f.fail(errorAt(key.Span, "a dict is written {key: value}, a list [a, b] and a variable {name}"))}
	}
	r.advance()
	return []*Node{key, f.finish(r, f.climb(r, conditionalLevel))}
}

func (f *folder) argument(s *sequence) []*Node {
	r := &run{operand: s.First, links: s.Links}
	n := f.climb(r, conditionalLevel)
	if r.operator() == "=" && n.Kind == Name && !n.grouped {
		r.advance()
		value := f.climb(r, conditionalLevel)
		n = f.node(Keyword, n.Text, Span{n.Start, value.End}, value)
	}
	return []*Node{f.finish(r, n)}
}

func (f *folder) collection(b *brackets) *Node {
	if b.Open.Value == "{" {
		nodes, span := f.items(b, f.dictItem)
		return f.node(Dict, "", span, nodes...)
	}
	nodes, span := f.items(b, f.plainItem)
	switch {
	case b.Open.Value == "[":
		return f.node(List, "", span, nodes...)
	case len(nodes) == 1 && !b.Items[0].Comma:
		nodes[0].Span, nodes[0].grouped = span, true
		return nodes[0]
	}
	return f.node(Tuple, "", span, nodes...)
}

func (f *folder) applied(base *Node, b *brackets) *Node {
	if b.Open.Value == "{" {
		return f.fail(unexpected(f.tokens, b.Open.Pos.Offset))
	}
	if b.Open.Value == "[" {
		nodes, span := f.items(b, f.plainItem)
		if len(nodes) != 1 {
			return f.fail(errorAt(span, "square brackets after a value hold one name or position, such as table['Unit Price']"))
		}
		return f.node(Index, "", Span{base.Start, span.End}, base, nodes[0])
	}
	nodes, span := f.items(b, f.argument)
	for i := 1; i < len(nodes); i++ {
		if nodes[i-1].Kind == Keyword && nodes[i].Kind != Keyword {
			return f.fail(errorAt(nodes[i-1].Span, "named arguments come last: "+assignment))
		}
	}
	return f.node(Call, "", Span{base.Start, span.End}, append([]*Node{base}, nodes...)...)
}
