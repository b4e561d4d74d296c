// Rivery's extra: which type wins when a column changes type.

export { type Conflict, conflictBetween, conflictGrid, resolveConflict } from '../rivery/conflict';
export { CONFLICT_TYPES, parseSide, type Side } from '../rivery/conflict-sides';
