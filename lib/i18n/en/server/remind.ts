export const remind = {} as const;
