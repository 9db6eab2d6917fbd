package copybook

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"weft/model"
)

// Class says what an elementary item's bytes are.
type Class uint8

// The classes. Edited is a number as it is printed, and Zoned one with a byte for each digit.
const (
	Text Class = iota
	Edited
	Zoned
	PackedDigits
	BinaryWhole
	Float
)

// Storage is how an elementary item's value is stored.
type Storage struct {
	Class Class
	Size  int
	// Digits counts those that are stored. Scale counts the decimal places, and is negative where zeros are implied.
	Digits, Scale int
	Signed        bool
	// Point is the decimal mark that an Edited number is printed with, or 0.
	Point byte
}

// IsText reports whether the bytes are characters.
func (s Storage) IsText() bool { return s.Class <= Zoned }

// run is a symbol of a picture, and how often it stands in a row.
type run struct {
	symbol byte
	count  int
}

type picture []run

// Credit and debit signs take two places each.
var (
	pictureRun   = regexp.MustCompile(`^(CR|DB|[AXS9VPZB0/,.*+$E-]|[£€])(?:\((\d{1,8})\))?`)
	plainPicture = regexp.MustCompile(`^S?(V?P9|9PV?|9V?9?|V9)$`)
)

func parsePicture(written string) (p picture, rest string) {
	for rest = written; rest != ""; {
		found := pictureRun.FindStringSubmatch(rest)
		if found == nil {
			break
		}
		next := run{found[1][0], 1}
		if found[2] != "" {
			next.count, _ = strconv.Atoi(found[2])
		}
		switch found[1] {
		case "CR", "DB":
			next = run{'C', 2}
		case "£", "€":
			next.symbol = '$'
		}
		if next.count == 0 {
			break
		}
		if last := len(p) - 1; last >= 0 && p[last].symbol == next.symbol {
			p[last].count += next.count
		} else {
			p = append(p, next)
		}
		rest = rest[len(found[0]):]
	}
	return p, rest
}

func (p picture) count(symbols string) (count int) {
	for _, r := range p {
		if strings.IndexByte(symbols, r.symbol) >= 0 {
			count += r.count
		}
	}
	return count
}

// outline has the symbol of each run.
func (p picture) outline() string {
	symbols := make([]byte, len(p))
	for i, r := range p {
		symbols[i] = r.symbol
	}
	return string(symbols)
}

// after returns what follows a symbol's last run, or nothing.
func (p picture) after(symbol byte) picture {
	if at := strings.LastIndexByte(p.outline(), symbol); at >= 0 {
		return p[at+1:]
	}
	return nil
}

func (p picture) size() int { return p.count("AX9ZB0/,.*+-$EC") }

// Storage works out how an elementary item is stored. decimalComma says that its pictures print 1.234,5.
func (item *Item) Storage(decimalComma bool) (Storage, error) {
	switch item.Usage {
	case ShortFloat:
		return Storage{Class: Float, Size: 4}, nil
	case LongFloat:
		return Storage{Class: Float, Size: 8}, nil
	}
	p, rest := parsePicture(item.Picture)
	var s Storage
	switch {
	case item.Picture == "":
		return s, faultAt(item.Line, "%s has neither a picture nor items of its own. Give it one, such as PIC X(10)", item.Title())
	case rest != "":
		return s, faultAt(item.Line, "the picture %s cannot be read from %q on", item.Picture, rest)
	case plainPicture.MatchString(p.outline()) && p.count("S") <= 1 && p.count("V") <= 1:
		s = item.numberStorage(p)
	case item.Usage != Display:
		return s, faultAt(item.Line, "%s is %s, so its picture can have only S, 9, V and P", item.Title(), item.Usage)
	case p.count("S") > 0 || p.count("V") > 1 || p.count("VP") > 0 && p.isText() || p.size() == 0:
		return s, faultAt(item.Line, "the picture %s is neither a number nor text", item.Picture)
	case p.isText():
		return Storage{Class: Text, Size: p.size()}, nil
	default:
		s = p.editedStorage(decimalComma)
	}
	const mostBinaryDigits = 18
	switch {
	case s.Class == BinaryWhole && s.Digits > mostBinaryDigits:
		return s, faultAt(item.Line, "%s is binary, and so has at most 18 digits", item.Title())
	case s.precision() > model.MaxPrecision && item.Name != "":
		return s, faultAt(item.Line, "%s has more than 38 digits. To read it as text, write X for 9 in its picture", item.Title())
	}
	return s, nil
}

// isText is also true for digits in groups, such as a date or a telephone number.
func (p picture) isText() bool {
	inner := strings.Trim(p.outline(), "B+-C$")
	return p.count("AX/") > 0 || p.count("9Z*+-$") == 0 || p.count(".") > 1 && p.count("Z*,") == 0 ||
		strings.Contains(inner, "9-9") || p.count(".,V") == 0 && strings.Contains(inner, "9B9") || p.count("0") > 0
}

func (item *Item) numberStorage(p picture) Storage {
	s := Storage{Digits: p.count("9"), Scale: p.scale('V', "9"), Signed: p.count("S") > 0}
	switch item.Usage {
	case Packed:
		s.Class = PackedDigits
		s.Size = s.Digits/2 + 1
	case Binary, NativeWhole:
		s.Class = BinaryWhole
		s.Size = binarySize(s.Digits)
	default:
		s.Class = Zoned
		s.Size = s.Digits
		if s.Signed && item.Sign.Separate {
			s.Size++
		}
	}
	return s
}

func binarySize(digits int) int {
	switch {
	case digits <= 4:
		return 2
	case digits <= 9:
		return 4
	}
	return 8
}

// scale counts the digits after a point, or the zeros that P implies.
func (p picture) scale(point byte, digits string) int {
	switch implied := p.count("P"); {
	case implied == 0:
		return p.after(point).count(digits)
	case p.after('P').count("9Z*") > 0:
		return implied + p.after('P').count(digits)
	default:
		return -implied
	}
}

func (p picture) editedStorage(decimalComma bool) Storage {
	const digits = "9Z*+-$"
	s := Storage{Class: Edited, Size: p.size(), Signed: p.count("+-C") > 0}
	if p.count("E") > 0 {
		s.Point = '.'
		return s
	}
	// A last sign takes no digit.
	if last := p[len(p)-1]; last.count == 1 && strings.IndexByte("+-$", last.symbol) >= 0 {
		p = p[:len(p)-1]
	}
	s.Digits = max(p.count(digits), 1)
	// A comma that is last, and does not set off three digits, can only be the decimal mark.
	tail := p.after(',')
	isMark := p.count(",") == 1 && tail.count(".V") == 0 && (p.count(".") > 0 || tail.count(digits) != 3)
	point := byte('.')
	if decimalComma || isMark {
		point = ','
	}
	if slices.ContainsFunc(p, func(r run) bool { return r.symbol == point }) {
		s.Point = point
	} else {
		point = 'V'
	}
	s.Scale = p.scale(point, digits)
	return s
}

// IsScientific reports whether an Edited number has an exponent.
func (s Storage) IsScientific() bool { return s.Class == Edited && s.Digits == 0 }

// precision is that of the type which holds every value. A binary field may hold more than its picture says.
func (s Storage) precision() int {
	digits := s.Digits
	if s.Class == BinaryWhole {
		digits = map[int]int{2: 5, 4: 10, 8: 19}[s.Size]
		if s.Size == 8 && !s.Signed {
			digits++
		}
	}
	return max(digits-min(s.Scale, 0), s.Scale)
}

// Type returns the type of the item's column. Only COMP-5 is meant to fill eight bytes beyond 18 digits.
func (s Storage) Type(usage Usage) model.Type {
	const longDigits = 18
	precision := s.precision()
	if s.Class == BinaryWhole && s.Size == 8 && s.Scale >= 0 && (usage == Binary || s.Signed && s.Scale == 0) {
		precision = max(longDigits, s.Scale)
	}
	switch {
	case s.Class == Text:
		return model.Of(model.Text)
	case s.Class == Float || s.IsScientific():
		return model.Of(model.Float)
	case s.Scale <= 0 && precision <= longDigits:
		return model.Of(model.Bigint)
	}
	return model.Decimal(precision, max(s.Scale, 0))
}
