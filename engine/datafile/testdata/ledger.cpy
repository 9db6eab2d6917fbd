      * A record with every kind of field, which ledger.cob fills.
       01  LEDGER-REC.
           05  REC-KIND            PIC X.
               88  IS-PAYMENT      VALUE 'P'.
               88  IS-REMARK       VALUE 'R'.
           05  HOLDER              PIC X(8).
           05  PUNCHED             PIC S9(3)V99.
           05  PUNCHED-FIRST       PIC S9(3) SIGN LEADING.
           05  APART               PIC S9(3) SIGN TRAILING SEPARATE.
           05  THOUSANDS           PIC 99PPP.
           05  PACKED              PIC S9(25)V9(4) COMP-3.
           05  SHORT-WHOLE         PIC S9(4) COMP.
           05  LONG-CENTS          PIC S9(16)V99 COMP-4.
           05  OWN-WHOLE           PIC S9(9) COMP-5.
           05  SHORT-FLOAT         COMP-1.
           05  LONG-FLOAT          COMP-2.
           05  PRINTED             PIC $$,$$9.99CR.
           05  PAYMENT.
               10  PAID            PIC S9(5)V99 COMP-3.
           05  REMARK REDEFINES PAYMENT PIC X(4).
           05  RATE-COUNT          PIC 9.
           05  RATE                PIC V999 OCCURS 0 TO 3
                                   DEPENDING ON RATE-COUNT.
