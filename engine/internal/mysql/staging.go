package mysql

import "regexp"

// stagingName matches the names under which a table is made, and an old one leaves.
var stagingName = regexp.MustCompile(`^weft_(?:new|old)_[0-9a-f]{16}$`)
