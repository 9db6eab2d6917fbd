package exprparse

import (
	"cmp"
	"strings"
)

// spellings has the operators that are written another way here.
var spellings = map[string]string{"=": "==", "<>": "!=", "&&": "and", "−": "-", "–": "-", "×": "*"}

// operator returns the next word as this language spells it.
func (m *mender) operator() string { return cmp.Or(spellings[m.peek(0)], m.peek(0)) }

// apart writes an operator in a word's place, with a space before one of letters.
func apart(w word, operator string) string {
	if w.gap == "" && nameLength(operator) > 0 {
		return " " + operator
	}
	return w.as(operator)
}

// expression reads operators of a level and above.
func (m *mender) expression(lowest int) phrase {
	m.depth++
	defer func() { m.depth-- }()
	if m.depth > 2*maxHeight {
		return m.fail()
	}
	left := m.prefixed(lowest)
	for {
		level := m.levelAhead()
		if level < lowest {
			return left
		}
		switch operator := m.operator(); {
		case operator == "if":
			left = m.conditional(left)
		case level == compareLevel:
			left = m.comparison(left)
		case operator == "&" || operator == "|":
			left = m.marks(left, operator)
		case operator == "^":
			// Where ^ is a power, it goes from left to right.
			left = left.at(atomLevel).then(m.next().as("**")+m.signed().String(), powerLevel)
		case level == orLevel || level == andLevel:
			left = left.at(level).then(apart(m.next(), operator)+m.expression(level+1).at(level+1).spaced(), level)
		default:
			tighter := min(level+1, signLevel)
			left = left.at(level).then(m.next().as(operator)+m.expression(tighter).at(tighter).String(), level)
		}
	}
}

// levelAhead returns the level of the next operator, or 0. & and | count as looser than a comparison, as they are meant.
func (m *mender) levelAhead() int {
	switch operator := m.operator(); operator {
	case "&", "|":
		return notLevel
	case "^":
		return powerLevel
	case "like", "ilike", "between", "not":
		return compareLevel
	default:
		return infixLevel(operator)
	}
}

// marks reads & or | with its right side.
func (m *mender) marks(left phrase, operator string) phrase {
	mark, level := m.next(), infixLevel(operator)
	right := m.expression(compareLevel)
	for operator == "|" && m.peek(0) == "&" {
		right = m.marks(right, "&")
	}
	return left.at(level).then(mark.String()+right.at(level+1).String(), level)
}

func (m *mender) prefixed(lowest int) phrase {
	switch operator := m.operator(); operator {
	case "not":
		keyword := m.next()
		return phrase{keyword.gap, "not" + m.expression(max(notLevel, min(lowest, compareLevel))).at(notLevel).spaced(), notLevel}
	case "!":
		mark := m.next()
		return phrase{mark.gap, "not" + m.expression(signLevel).spaced(), notLevel}
	case "-", "+", "~":
		sign := m.next()
		operand := m.signed()
		// A sign goes with the base of ^, and with the result of **.
		if m.peek(0) == "**" {
			operand = operand.then(m.next().String()+m.expression(signLevel).at(signLevel).String(), min(operand.level, powerLevel))
		}
		return phrase{sign.gap, operator + operand.String(), signLevel}
	}
	return m.operand()
}

// signed reads one operand with its signs.
func (m *mender) signed() phrase { return m.expression(atomLevel).at(signLevel) }

func (m *mender) conditional(then phrase) phrase {
	condition := apart(m.next(), "if") + m.expression(orLevel).at(orLevel).String()
	otherwise := apart(m.expect("else"), "else") + m.expression(conditionalLevel).String()
	return then.at(orLevel).then(condition+otherwise, conditionalLevel)
}

// comparison reads one test. Only this language's own operators continue a chain such as 0 < x <= 3.
func (m *mender) comparison(left phrase) phrase {
	first, operator := m.words[0], m.operator()
	if first.Text != operator || left.level != compareLevel {
		left = left.at(barLevel)
	}
	written := apart(m.next(), operator)
	negated := operator == "not"
	if negated {
		operator = m.peek(0)
		written += apart(m.next(), operator)
	}
	switch {
	case operator == "is":
		return m.identity(left, written)
	case operator == "in":
		return left.then(written+m.members(), compareLevel)
	case operator == "like" || operator == "ilike" || operator == "between":
		return m.asMethod(left, operator, negated)
	case negated:
		return m.fail()
	}
	right := m.side()
	if first.Text != operator && m.levelAhead() == compareLevel {
		return left.then(written+right.String(), compareLevel).at(atomLevel)
	}
	return left.then(written+right.String(), compareLevel)
}

// side reads what a comparison compares with.
func (m *mender) side() phrase { return m.expression(barLevel).at(barLevel) }

func (m *mender) identity(left phrase, written string) phrase {
	negated := m.peek(0) == "not"
	if negated {
		written += m.next().as("not")
	}
	if m.peek(0) == "distinct" && m.peek(1) == "from" {
		m.skip("distinct")
		m.skip("from")
		method := map[bool]string{false: ".is_distinct_from(", true: ".is_not_distinct_from("}[negated]
		return receiver(left).then(method+m.side().tight()+")", atomLevel)
	}
	return left.then(written+m.side().String(), compareLevel)
}

// members reads what follows in. One value in parentheses becomes a list.
func (m *mender) members() string {
	single := m.peek(0) == "(" && m.peek(2) == ")" && m.words[1].Class != NameToken ||
		m.peek(0) == "(" && m.peek(1) == "-" && m.peek(3) == ")"
	members := m.side()
	if single && strings.HasSuffix(members.text, ")") && members.level == atomLevel {
		members.text = "[" + members.text[1:len(members.text)-1] + "]"
	}
	return members.spaced()
}

func (m *mender) asMethod(left phrase, name string, negated bool) phrase {
	arguments := m.side().tight()
	if name == "between" {
		if !m.skip("and") {
			return m.fail()
		}
		arguments += "," + m.side().spaced()
	}
	call := receiver(left).then("."+name+"("+arguments+")", atomLevel)
	if negated {
		return phrase{call.gap, "not " + call.text, notLevel}
	}
	return call
}

// receiver returns a phrase that a dot can follow.
func receiver(p phrase) phrase {
	if p.text != "" && isDigit(p.text[0]) {
		p.level = conditionalLevel
	}
	return p.at(atomLevel)
}
