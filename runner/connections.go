package runner

import "weft/engine/connect"

// Connection is a database that workflows know only by its name.
type Connection = connect.Connection
