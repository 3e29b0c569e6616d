export const subscriberOperations = {};
