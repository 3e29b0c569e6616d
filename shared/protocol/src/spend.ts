export const spendOperations = {};
