package layout

import (
	"bytes"
	"slices"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
)

// columnSet has a bit for each of a table's first 64 columns.
type columnSet uint64

func columnBit(column int) columnSet { return 1 << column }

// suspect is a row that may be a total.
type suspect struct {
	label
	line int64
	// position counts the rows with numbers, up to this one.
	position int64
	// worded are those of the filled columns that hold no number.
	filled, worded columnSet
	proof          proof
	// covered is true where a later total counts this row as data, and large where it outdoes all rows before it.
	covered, large bool
}

// ledger adds up a file's rows, and tries each suspect against the rows above it and those below it.
type ledger struct {
	// triesEveryRow is for a short table, whose total may fill as much as the other rows under a label that is not known.
	triesEveryRow bool
	suspects      []suspect
	// closed has the sums under each total so far that no wider one has taken in, and open those of the rows since.
	closed []section
	open   section
	// plain adds up the rows that are no suspects, and recent those since the last suspect.
	plain, recent sums
	// first and last are the numbers of those two suspects, which may stand above their rows.
	first, last amounts
	// filled counts, for each column, the plain rows that fill it.
	filled   [64]int64
	previous columnSet
	position int64
	numbers  amounts
	above    sums
}

// section is a run of rows. Its suspects are those from firstSuspect on.
type section struct {
	sums
	firstSuspect int
}

func (l *ledger) add(row *grid.Row) {
	l.numbers = l.numbers.read(row)
	s := suspect{label: labelOf(row), line: row.Line}
	hasNumber := false
	for column, cell := range row.Cells {
		hasNumber = hasNumber || l.numbers.has(column)
		if l.numbers.has(column) {
			s.filled |= columnBit(column)
		} else if !cell.Blank() && !infer.IsMarker(bytes.TrimSpace(cell.Text)) {
			s.filled |= columnBit(column)
			s.worded |= columnBit(column)
		}
	}
	if hasNumber {
		l.position++
	}
	s.position = l.position
	sparser := l.previous&^s.filled != 0
	l.previous = s.filled
	if s.kind == unlabelled && isSummary(row) {
		s.label = label{summaryLabel, row.Start()}
	}
	switch {
	case !hasNumber:
		l.addPlain(s.filled)
	case s.kind >= partLabel:
		l.addLabelled(s)
	case s.kind == summaryLabel:
		l.suspects = append(l.suspects, s)
		l.open.add(l.numbers)
	case (sparser || l.triesEveryRow) && l.addUnlabelled(s, row, sparser):
	default:
		l.addPlain(s.filled)
	}
}

func (l *ledger) addPlain(filled columnSet) {
	l.open.add(l.numbers)
	l.plain.add(l.numbers)
	l.recent.add(l.numbers)
	for column := range min(len(l.numbers), len(l.filled)) {
		l.filled[column] += int64(filled >> column & 1)
	}
}

func (l *ledger) addLabelled(s suspect) {
	l.proveLastByRowsBelow()
	s.large = l.plain.mayTotal(l.numbers)
	var from int
	if s.proof, from = l.proveByRowsAbove(); s.proof != noProof {
		l.close(from)
	} else {
		s.proof = l.recent.prove(l.numbers)
		l.open.add(l.numbers)
	}
	l.last = slices.Clone(l.numbers)
	if l.position == 1 {
		l.first = l.last
	}
	l.suspects = append(l.suspects, s)
	l.recent = sums{}
}

// addUnlabelled reports whether the row's numbers alone make it a suspect.
func (l *ledger) addUnlabelled(s suspect, row *grid.Row, sparser bool) bool {
	var from int
	s.proof, from = l.proveByRowsAbove()
	if s.proof == noProof || s.proof < strongProof && len(l.closed) == 0 || s.proof < tellingProof && !sparser {
		return false
	}
	s.column = row.Start()
	if sparser && holdsOnlyNumbers(row) {
		l.close(from)
	} else {
		l.open.add(l.numbers)
	}
	l.suspects = append(l.suspects, s)
	return true
}

// proveByRowsAbove tries the rows since the last total, then those since each earlier one. from is the first closed section that it took.
func (l *ledger) proveByRowsAbove() (found proof, from int) {
	// Trying every section for every firm named Total would take the square of the file's length.
	const mostSections = 1000
	// This may run on every row, so it keeps its memory.
	above := &l.above
	*above = sums{l.open.rows, append(above.columns[:0], l.open.columns...)}
	for from = len(l.closed); ; from-- {
		if found = above.prove(l.numbers); found != noProof {
			return found, from
		} else if len(l.closed) == 0 && l.plain.rows == above.rows {
			// The plain rows are those that were just tried.
			return noProof, 0
		} else if from == 0 || len(l.closed)-from == mostSections {
			return l.plain.prove(l.numbers), 0
		}
		above.merge(l.closed[from-1].sums)
	}
}

// close ends a section at a total of the rows from a closed one on.
func (l *ledger) close(from int) {
	whole := l.open
	for i := range l.suspects[whole.firstSuspect:] {
		inside := &l.suspects[whole.firstSuspect+i]
		inside.covered = inside.proof == noProof && l.plain.prove(l.numbers) == noProof
	}
	for _, part := range l.closed[from:] {
		whole.merge(part.sums)
	}
	l.closed = append(l.closed[:from], whole)
	l.open = section{firstSuspect: len(l.suspects) + 1}
}

func (l *ledger) proveLastByRowsBelow() {
	for i, s := range slices.Backward(l.suspects) {
		if s.kind >= partLabel {
			l.suspects[i].proof = max(s.proof, l.recent.prove(l.last))
			return
		}
	}
}

// finish follows the file's last row.
func (l *ledger) finish() {
	l.proveLastByRowsBelow()
	if l.first != nil {
		l.suspects[0].proof = max(l.suspects[0].proof, l.plain.prove(l.first))
	}
}

// columns returns those that nearly all plain rows fill, and those that hold text or dates.
func (l *ledger) columns() (usual, descriptive columnSet) {
	for column, filled := range l.filled {
		if filled > 0 && 10*filled >= 9*l.filled[l.fullest()] {
			usual |= columnBit(column)
		}
		if 2*max(l.plain.at(column, 0).count, l.plain.at(column, 1).count) < filled {
			descriptive |= columnBit(column)
		}
	}
	return usual, descriptive
}

func (l *ledger) fullest() int { return slices.Index(l.filled[:], slices.Max(l.filled[:])) }
