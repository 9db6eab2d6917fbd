package layout

import (
	"context"
	"fmt"
	"slices"

	"weft/engine/datafile/internal/cobol"
	"weft/engine/datafile/internal/grid"
	"weft/model"
	"weft/model/copybook"
)

// Copybook is how a source's records are to be decoded.
type Copybook struct {
	Layout *copybook.Layout
	// KeepsZeros says whose leading zeros matter.
	KeepsZeros func(column string) bool
	// Label, if set, follows a record's number in the account of a bad value.
	Label string
}

// Open prepares to decode a file as the options say, whether or not it fits them.
func (c Copybook) Open(ctx context.Context, path string, options model.SourceOptions) (*cobol.File, error) {
	plan, err := cobol.NewPlan(c.Layout, options, c.KeepsZeros)
	if err != nil {
		return nil, err
	}
	records, err := cobol.Open(ctx, path, plan, options)
	if err != nil {
		return nil, err
	}
	records.Label = c.Label
	return records, nil
}

// OpenRecords prepares to read a file that a copybook describes. All its records are data.
func OpenRecords(ctx context.Context, path string, book Copybook, options model.SourceOptions) (*File, error) {
	f := &File{Found: options, Unit: recordUnit, allData: true}
	records, err := book.Open(ctx, path, options)
	if err == nil {
		err = checkFraming(ctx, records, options)
	}
	// Line ends are found only in the right encoding, so that comes first.
	if records != nil && records.MisfitsEncoding() {
		err = askAboutEncoding(records.IsEBCDIC())
	}
	if err == nil {
		records, err = f.settleOccurs(ctx, path, book, records)
	}
	if err == nil {
		err = f.settleByteOrder(ctx, path, book, records)
	}
	if err != nil {
		return nil, err
	}
	for _, field := range book.Layout.Fields {
		f.Names = append(f.Names, field.Column)
	}
	if branch := records.LosingBranch(); branch != nil {
		f.remark("reads %s from every record, though other items have the same bytes, and so loses values. "+
			"Tie it to the field that tells the record's type, with branches in source_options", branch.Name)
	}
	f.readByPieces(func(*File) (cutText, error) {
		cutter, err := records.Cut()
		newReader := func(*grid.Habits) grid.PieceReader { return records.NewReader() }
		return cutText{PieceCutter: cutter, Closer: cutter, newReader: newReader}, err
	})
	return f, nil
}

func recordsAnswer(label string, records model.Records) Answer {
	return Answer{label, func(o *model.SourceOptions) { o.Records = records }}
}

// checkFraming asks where a file that is read by one length looks as if its records were kept apart in another way.
func checkFraming(ctx context.Context, records *cobol.File, options model.SourceOptions) error {
	err := records.CheckSize()
	if options.Records != "" {
		return err
	}
	question := &Question{Ask: "How are the records kept apart?", Line: 1}
	switch {
	case records.LooksLikeLines():
		question.Message = fmt.Sprintf("it has line breaks, and is read as records of %d bytes with nothing between them. "+
			"Set records in source_options to lines, or to fixed if the breaks are data", records.Layout.Size)
		question.Answers = []Answer{recordsAnswer("Each is a line", model.LineRecords)}
	case err != nil && records.LooksLikeRDW(ctx):
		question.Answers = []Answer{recordsAnswer("Each starts with its length (RDW)", model.RDWRecords)}
	default:
		return err
	}
	if err != nil {
		question.Message = err.Error()
	} else {
		question.Answers = append(question.Answers, recordsAnswer("All have one length, and the breaks are data", model.FixedRecords))
	}
	return question
}

func askAboutEncoding(isReadAsEBCDIC bool) *Question {
	answer := func(label, name string) Answer {
		return Answer{label + " (" + name + ")", func(o *model.SourceOptions) { o.Encoding = name }}
	}
	if isReadAsEBCDIC {
		return &Question{
			Message: "its text is not EBCDIC, and may have been converted on its way. Set encoding in source_options to utf-8 or windows-1252",
			Ask:     "The text is not EBCDIC. Which encoding does it have?", Line: 1,
			Answers: []Answer{answer("Western Europe", "windows-1252"), answer("Unicode", "utf-8")},
		}
	}
	return &Question{
		Message: "its text is EBCDIC, as a mainframe writes it. Set encoding in source_options to ibm037, ibm1047 or ibm01140",
		Ask:     "The text is EBCDIC. Which code page does it have?", Line: 1,
		Answers: []Answer{
			answer("US and Canada, the most usual", "ibm037"), answer("The same with the euro sign", "ibm01140"), answer("z/OS Unix", "ibm1047"),
		},
	}
}

// settleOccurs keeps room for every occurrence where the first records show that they do.
func (f *File) settleOccurs(ctx context.Context, path string, book Copybook, records *cobol.File) (*cobol.File, error) {
	overrun := records.Overrun()
	if overrun == 0 {
		return records, nil
	}
	f.Found.Occurs = model.FullOccurs
	full, err := book.Open(ctx, path, f.Found)
	if err != nil || full.LeavesRoomEmpty() {
		return full, err
	}
	answer := func(label string, occurs model.Occurs) Answer {
		return Answer{label, func(o *model.SourceOptions) { o.Occurs = occurs }}
	}
	return nil, &Question{
		Message: fmt.Sprintf("record %d does not show where the fields after OCCURS DEPENDING ON are. In source_options, "+
			"set occurs: counted if they follow the last occurrence, or occurs: full if records keep room for all", overrun),
		Ask: "Where are the fields that come after OCCURS DEPENDING ON?", Line: overrun,
		Answers: []Answer{
			answer("Right after the last occurrence, as on a mainframe", model.CountedOccurs),
			answer("After the room for all occurrences", model.FullOccurs),
		},
	}
}

// settleByteOrder takes a file that is not EBCDIC for a PC's, unless its first records speak against that.
func (f *File) settleByteOrder(ctx context.Context, path string, book Copybook, little *cobol.File) error {
	at := slices.IndexFunc(book.Layout.Fields, cobol.HasByteOrder)
	if at < 0 || f.Found.ByteOrder != "" || little.IsEBCDIC() {
		return nil
	}
	reversed := f.Found
	reversed.ByteOrder = model.BigEndian
	big, err := book.Open(ctx, path, reversed)
	if err != nil {
		return err
	}
	column := book.Layout.Fields[at].Column
	if big.Extremity() >= little.Extremity() {
		f.Found.ByteOrder = model.LittleEndian
		f.remark("reads %s with its lowest byte first, as a PC writes it. For a file from a mainframe or AIX, "+
			"set byte_order: big in source_options", column)
		return nil
	}
	answer := func(label string, order model.ByteOrder) Answer {
		return Answer{label, func(o *model.SourceOptions) { o.ByteOrder = order }}
	}
	return &Question{
		Message: fmt.Sprintf("binary numbers such as %s seem to have their highest byte first. In source_options, "+
			"set byte_order: big for a file from a mainframe or AIX, or byte_order: little for one from a PC", column),
		Ask: "Which byte of a binary number comes first?", Line: 1,
		Answers: []Answer{
			answer("The highest, as on a mainframe or AIX", model.BigEndian), answer("The lowest, as on a PC", model.LittleEndian),
		},
	}
}
