package layout

import (
	"context"

	"weft/engine/datafile/internal/grid"
	"weft/model"
)

// judgement says which of a file's rows are totals.
type judgement struct{ lines map[int64]bool }

// judge reads the file once more, or about twice a limit above 0. Its error is a *Question for a row that is in doubt.
func (f *File) judge(ctx context.Context, limit int64) (*judgement, error) {
	book := ledger{triesEveryRow: f.headIsAll}
	var rows int64
	echoes := newEchoes(f)
	partial, err := f.walk(ctx, func() bool { return limit > 0 && rows >= 2*limit }, func(row *grid.Row, _ bool) error {
		rows++
		repeated, err := echoes.repeats(row)
		if !repeated && !isRule(row) {
			book.add(row)
		}
		return err
	})
	// A broken row beyond a sample is not the sample's to report.
	if err != nil && (limit == 0 || ctx.Err() != nil) {
		return nil, err
	}
	partial = partial || err != nil
	book.finish()
	found := &judgement{lines: map[int64]bool{}}
	jury := newJury(&book, !partial, f.Found.Totals == model.DropTotals)
	for i, s := range book.suspects {
		underTotal := i > 0 && found.lines[book.suspects[i-1].line] && book.suspects[i-1].position == s.position-1
		switch verdict := jury.verdict(s, underTotal); {
		case verdict == isData:
		case verdict == isTotal || jury.drops:
			found.lines[s.line] = true
		case partial:
			// The rest of the file may settle it.
			f.markIrregular()
		default:
			return nil, f.askAboutTotal(s.line, doubtAbout(s))
		}
	}
	return found, nil
}

func doubtAbout(s suspect) string {
	switch {
	case s.kind == unlabelled:
		return "no label says so"
	case s.proof == noProof:
		return "its numbers do not add up"
	}
	return "could be data that adds up by chance"
}

type verdict uint8

const (
	isData verdict = iota
	isTotal
	isDoubtful
)

// look is what a suspect's other cells say: a total leaves empty what every row fills, and data has its dates and names.
type look uint8

const (
	looksLikeEither look = iota
	looksLikeTotal
	looksLikeData
)

// jury judges each suspect in the light of the whole file.
type jury struct {
	usual, descriptive columnSet
	// lastPosition is that of the last row with numbers, or 0 where the file goes on.
	lastPosition int64
	drops        bool
	// proven and unproven count the labelled suspects, by their look.
	proven, unproven [3]int
}

func newJury(book *ledger, whole, drops bool) *jury {
	j := &jury{drops: drops}
	j.usual, j.descriptive = book.columns()
	if whole {
		j.lastPosition = book.position
	}
	for _, s := range book.suspects {
		if s.kind >= partLabel && s.proof != noProof {
			j.proven[j.look(s)]++
		} else if s.kind >= partLabel {
			j.unproven[j.look(s)]++
		}
	}
	return j
}

func (j *jury) look(s suspect) look {
	gaps := j.usual &^ s.filled
	described := j.descriptive&s.worded&^columnBit(s.column) != 0
	switch {
	case gaps&j.descriptive != 0, gaps != 0 && !described:
		return looksLikeTotal
	case described:
		return looksLikeData
	}
	return looksLikeEither
}

func (j *jury) verdict(s suspect, underTotal bool) verdict {
	look, isLast := j.look(s), s.position == j.lastPosition
	switch {
	case s.kind == summaryLabel && underTotal && look != looksLikeData:
		return isTotal
	case s.kind < partLabel:
		startsBlank := s.filled&columnBit(0) == 0 && s.worded == 0
		lacksDescription := j.usual&^s.filled&(j.descriptive|columnBit(0)) != 0
		unknownLabel := s.proof == tellingProof && look == looksLikeEither && s.worded != 0
		return doubtfulIf(lacksDescription && (isLast || startsBlank) || isLast && unknownLabel)
	case s.covered, look == looksLikeData && s.kind < sureLabel && j.unproven[look] > j.proven[look]:
		// A later total counts it, or most rows of its kind do not add up.
		return isData
	case s.proof == noProof:
		return j.verdictWithoutProof(s, look, isLast)
	case look == looksLikeTotal, s.kind == sureLabel, j.proven[look] > 1, look == looksLikeEither && isLast:
		return isTotal
	case s.proof >= fairProof && (s.kind == exactLabel || look == looksLikeEither):
		return isTotal
	}
	return doubtfulIf(look == looksLikeEither || s.proof >= fairProof)
}

func (j *jury) verdictWithoutProof(s suspect, look look, isLast bool) verdict {
	switch {
	case look == looksLikeTotal, s.kind == sureLabel, j.proven[look] > 0:
		return isDoubtful
	case look == looksLikeData:
		return isData
	case s.kind == exactLabel:
		return doubtfulIf(isLast || s.position == 1 || s.large || j.drops)
	}
	return doubtfulIf(isLast && s.large)
}

func doubtfulIf(inDoubt bool) verdict {
	if inDoubt {
		return isDoubtful
	}
	return isData
}
