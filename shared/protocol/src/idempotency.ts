export const idempotencyOperations = {};
