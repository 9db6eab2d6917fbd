package model

import "slices"

// Origin is something that is known of where a row came from. A target column asks for one by its dtype.
type Origin string

// The origins. OriginPart is the position, from 1, of the row's file or sheet in a stack, and is no dtype.
const (
	OriginFileName     Origin = "file_name"
	OriginPath         Origin = "path"
	OriginTabName      Origin = "tab_name"
	OriginLastModified Origin = "last_modified"
	OriginTableName    Origin = "source_table_name"
	OriginRowNumber    Origin = "source_row_number"
	OriginPart         Origin = "part"
)

// Origins lists those that a dtype can name.
var Origins = []Origin{OriginFileName, OriginPath, OriginTabName, OriginLastModified, OriginTableName, OriginRowNumber}

// Type returns the type of the origin's values.
func (o Origin) Type() Type {
	switch o {
	case OriginLastModified:
		return Of(Timestamp)
	case OriginRowNumber, OriginPart:
		return Of(Bigint)
	}
	return Of(Text)
}

// Origin returns what the column's dtype asks to know of a row, or "".
func (c TargetColumn) Origin() Origin {
	if origin := Origin(Fold(c.DType)); slices.Contains(Origins, origin) {
		return origin
	}
	return ""
}
