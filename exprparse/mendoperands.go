package exprparse

import (
	"slices"
	"strings"
)

// operand reads a value with its attributes, indexes and calls.
func (m *mender) operand() phrase {
	function := m.peek(0)
	p := m.atom()
	for {
		switch m.peek(0) {
		case ".":
			function = m.peek(1)
			p.text += m.next().String() + m.next().String()
		case "(":
			p.text += m.bracketed(m.arguments(function))
			function = ""
		case "[":
			p.text += m.bracketed(m.item)
		case "::":
			m.skip("::")
			p.text = "cast(" + p.text + ", " + m.typeName() + ")"
		default:
			return p
		}
	}
}

func (m *mender) atom() phrase {
	if len(m.words) == 0 {
		return m.fail()
	}
	first, lower := m.words[0], m.peek(0)
	text := ""
	switch called := m.peek(1) == "("; {
	case closerOf(lower) != "":
		text = strings.TrimPrefix(m.bracketed(m.item), first.gap)
	case lower == "case" && m.startsCaseWhen():
		text = m.caseWhen()
	case lower == "if" && called:
		text = m.ifCall()
	case (lower == "and" || lower == "or") && called:
		m.next()
		text = lower + "_" + m.bracketed(m.item)
	case first.Class == StringToken:
		text = m.text()
	case slices.Contains([]Class{NameToken, FunctionToken, ConstantToken, NumberToken, VariableToken}, first.Class):
		text = m.next().Text
	default:
		return m.fail()
	}
	return phrase{first.gap, text, atomLevel}
}

// text reads strings that stand side by side. SQL's 'O”Brien' gets a backslash in place of its first quote.
func (m *mender) text() string {
	text := m.next().Text
	for len(m.words) > 0 && m.words[0].Class == StringToken {
		part := m.next()
		if last := len(text) - 1; part.gap == "" && part.Text[0] == text[last] && isQuote(text[0]) {
			text = text[:last] + `\` + part.Text
		} else {
			text += part.String()
		}
	}
	return text
}

// bracketed reads brackets with their items. Those that are open at the end of the text are closed there.
func (m *mender) bracketed(item func() string) string {
	open := m.next()
	text, closer := open.String(), closerOf(open.Text)
	for len(m.words) > 0 && m.peek(0) != closer {
		text += item()
		if separator := m.peek(0); separator == "," || separator == ":" {
			text += m.next().String()
		} else if separator != closer && separator != "" {
			m.fail()
		}
	}
	if len(m.words) == 0 {
		return text + closer
	}
	return text + m.next().String()
}

func (m *mender) item() string { return m.expression(conditionalLevel).String() }

// arguments returns the reader of each argument of a function.
func (m *mender) arguments(function string) func() string {
	return func() string {
		first := m.words[0]
		switch after := m.peek(1); {
		case m.isNamed(0) && !m.positionalFollows() && !m.compares(function, first.Text):
			return m.next().String() + m.next().String() + m.item()
		case function == "count" && first.Text == "*":
			return m.next().gap
		case m.peek(0) == "distinct" && after != "(" && len(m.words) > 1 && m.words[1].Class == NameToken:
			return m.next().as("distinct(") + m.expression(conditionalLevel).tight() + ")"
		case function == "extract" && after == "from":
			field := m.next()
			m.skip("from")
			return field.as(Quote(strings.ToLower(field.Text))) + "," + m.expression(conditionalLevel).spaced()
		}
		value := m.item()
		if strings.HasSuffix(function, "cast") && m.skip("as") {
			value += ", " + m.typeName()
		}
		return value
	}
}

func (m *mender) isNamed(ahead int) bool {
	return m.peek(ahead+1) == "=" && m.words[ahead].Class == NameToken
}

// positionalFollows reports whether a later argument of the call has no name.
func (m *mender) positionalFollows() bool {
	for at, end := 0, m.closing(0); at < end; at++ {
		if closerOf(m.peek(at)) != "" {
			at = m.closing(at + 1)
		} else if m.peek(at) == "," && at+1 < end && !m.isNamed(at+1) {
			return true
		}
	}
	return false
}

// closing returns the position of the bracket that closes the one around a position.
func (m *mender) closing(from int) int {
	depth := 0
	for at := from; at < len(m.words); at++ {
		switch m.words[at].Text {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
		if depth < 0 {
			return at
		}
	}
	return len(m.words)
}

func (m *mender) typeName() string {
	name := m.next().Text
	if m.peek(0) == "(" {
		name += m.bracketed(m.item)
	}
	return name
}

// ifCall reads IF(condition, then, otherwise). Without the last it gives NULL, where IIF would give 0.
func (m *mender) ifCall() string {
	m.next()
	count := 0
	arguments := m.bracketed(func() string {
		count++
		return m.item()
	})
	if count == 2 {
		arguments = strings.TrimSuffix(arguments, ")") + ", None)"
	}
	return "IIF" + arguments
}

// startsCaseWhen tells SQL's CASE from a call of case, and from a column of that name.
func (m *mender) startsCaseWhen() bool {
	if m.peek(1) == "(" {
		return m.peek(m.closing(2)+1) == "when"
	}
	return len(m.words) > 1 && (symbolOf(m.words[1].Token) == wordSymbol || symbolOf(m.words[1].Token) == literalSymbol) &&
		slices.ContainsFunc(m.words, func(w word) bool { return strings.EqualFold(w.Text, "when") })
}

func (m *mender) caseWhen() string {
	m.next()
	var parts []string
	subject := ""
	if m.peek(0) != "when" {
		subject = m.expression(conditionalLevel).tight()
	}
	// A branch that starts a line keeps to it.
	add := func(keyword word, part string) {
		if len(parts) == 0 && !strings.Contains(keyword.gap, "\n") {
			keyword.gap = ""
		}
		parts = append(parts, keyword.as(part))
	}
	for m.peek(0) == "when" {
		when, condition := m.next(), m.expression(conditionalLevel)
		if !m.skip("then") {
			m.fail()
		}
		add(when, "("+condition.tight()+","+m.expression(conditionalLevel).spaced()+")")
	}
	if m.peek(0) == "else" {
		add(m.next(), "else_="+m.expression(conditionalLevel).tight())
	}
	if subject != "" {
		parts = append(parts, " value="+subject)
	}
	return "case(" + strings.Join(parts, ",") + comments(m.expect("end").gap) + ")"
}
