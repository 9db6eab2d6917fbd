package grid

// Decimal is a number as its decimal digits, of which Scale are after the point. A negative Scale implies zeros.
type Decimal struct {
	Digits   []byte
	Scale    int
	Negative bool
}

// AppendTo writes the number in its standard spelling.
func (n *Decimal) AppendTo(out []byte) []byte {
	digits := n.Digits
	for len(digits) > 0 && digits[0] == '0' {
		digits = digits[1:]
	}
	if n.Negative && len(digits) > 0 {
		out = append(out, '-')
	}
	switch whole := len(digits) - n.Scale; {
	case n.Scale <= 0 && len(digits) == 0:
		return append(out, '0')
	case n.Scale <= 0:
		return appendZeros(append(out, digits...), -n.Scale)
	case whole <= 0:
		return append(appendZeros(append(out, '0', '.'), -whole), digits...)
	default:
		return append(append(append(out, digits[:whole]...), '.'), digits[whole:]...)
	}
}

func appendZeros(out []byte, count int) []byte {
	for range count {
		out = append(out, '0')
	}
	return out
}
