/* The graph libraries' rows in a puzzle's list of solvers. */
#ifndef PL_SOLVERS_PEERS_PEERS_H
#define PL_SOLVERS_PEERS_PEERS_H

#define PL_PEERS(puzzle)

#endif
