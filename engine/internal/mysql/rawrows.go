package mysql

import (
	"database/sql/driver"
	"encoding/binary"
	"reflect"
	"unsafe"

	client "github.com/go-sql-driver/mysql"

	"weft/engine/internal/bridge"
)

// The driver's Next allocates for each value, which doubles the cost of reading. Its own way round that needs Go 1.27.
//
//go:linkname readRowPacket github.com/go-sql-driver/mysql.(*mysqlRows).readRowPacket
func readRowPacket(rows unsafe.Pointer, binary bool) ([]byte, error)

// rawRows gives the values of a query that is not prepared as the server spells them.
type rawRows struct {
	driver.Rows
	private unsafe.Pointer
	cells   []bridge.Spelled
}

func newRawRows(rows driver.Rows) *rawRows {
	private := reflect.ValueOf(rows).Elem().FieldByName("mysqlRows").Addr().UnsafePointer()
	return &rawRows{Rows: rows, private: private, cells: make([]bridge.Spelled, len(rows.Columns()))}
}

// A value starts with its length or, from null on, with a mark. lengthBytes has the size of the length after each of those.
const null = 0xfb

var lengthBytes = [...]int{0, 2, 3, 8, 0}

func (r *rawRows) Next(values []driver.Value) error {
	packet, err := readRowPacket(r.private, false)
	if err != nil {
		return err
	}
	for i := range values {
		if len(packet) == 0 {
			return client.ErrMalformPkt
		}
		length := uint64(packet[0])
		packet = packet[1:]
		if length == null {
			values[i] = nil
			continue
		}
		if length > null {
			var long [8]byte
			packet = packet[copy(long[:lengthBytes[length-null]], packet):]
			length = binary.LittleEndian.Uint64(long[:])
		}
		if length > uint64(len(packet)) {
			return client.ErrMalformPkt
		}
		r.cells[i] = packet[:length]
		values[i] = &r.cells[i]
		packet = packet[length:]
	}
	return nil
}
