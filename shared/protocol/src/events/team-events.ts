export const teamEvents = {};
