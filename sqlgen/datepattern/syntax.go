package datepattern

import "strings"

// Syntax is the vocabulary of patterns in one place. Both have PostgreSQL's keywords and strftime's codes.
type Syntax struct {
	// keywords has each before those that it starts with, and aliases the keyword that some stand for.
	keywords []string
	aliases  map[string]string
	// codes lists the letters that may follow %, and unpadded those that may follow %-.
	codes, unpadded string
	// postgres is true where letter case, the modifiers FX, TM and TH, and a backslash mean what they do to PostgreSQL.
	// Otherwise keywords are read in any case, and FM is the only modifier.
	postgres bool
}

// Expressions is the syntax of to_char, to_date and to_timestamp.
var Expressions = &Syntax{
	keywords: strings.Fields(`Y,YYY YYYY YYY YY Y IYYY IYY IY IW IDDD ID I MONTH MON MM MI MS DAY DY DDD DD D HH24 HH12 HH SSSSS SSSS SS US
		FF1 FF2 FF3 FF4 FF5 FF6 A.M. P.M. AM PM A.D. B.C. AD BC Q WW W CC J RM TZH TZM TZ OF`),
	aliases: map[string]string{
		"HH": "HH12", "PM": "AM", "P.M.": "A.M.", "SSSSS": "SSSS", "MS": "FF3", "US": "FF6", "BC": "AD", "B.C.": "A.D.",
	},
	codes:    expressionCodes,
	unpadded: expressionCodes,
	postgres: true,
}

const expressionCodes = "YymdejBbhAaHIMSfpzZGVuFTRD%"

// Files is the syntax of date_format. It takes a spreadsheet's patterns too, such as d/m/yyyy, so D is the day of the month.
// It lacks the keywords that a date is not read from, so their letters need no quotes, as in YYYY-MM-DDTHH:MI.
var Files = &Syntax{
	keywords: strings.Fields(`YYYY YY MONTH MON MMMM MMM MM MI MS M DAY DY DD D HH24 HH12 HH SS US FF3 FF6 AM PM TZH:TZM TZHTZM TZH OF`),
	aliases: map[string]string{
		"MMMM": "MONTH", "MMM": "MON", "M": "MM", "D": "DD", "HH": "HH12", "PM": "AM", "MS": "FF3", "US": "FF6",
		"TZH:TZM": "OF", "TZHTZM": "OF", "TZH": "OF",
	},
	codes:    "YymdeBbhAaHIMSfgpzFT",
	unpadded: "HImd",
}

// percentCodes spells the codes of strftime in keywords.
var percentCodes = map[byte]string{
	'Y': "YYYY", 'y': "YY", 'm': "MM", 'd': "DD", 'e': "FMDD", 'j': "DDD", 'B': "FMMonth", 'b': "Mon", 'h': "Mon", 'A': "FMDay", 'a': "Dy",
	'H': "HH24", 'I': "HH12", 'M': "MI", 'S': "SS", 'f': "US", 'g': "MS", 'p': "AM", 'z': "TZHTZM", 'Z': "TZ",
	'G': "IYYY", 'V': "IW", 'u': "ID", 'F': "YYYY-MM-DD", 'T': "HH24:MI:SS", 'R': "HH24:MI", 'D': "MM/DD/YY", '%': "%",
}
