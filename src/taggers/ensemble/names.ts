export const VOTING_STRATEGIES = ['simple', 'weighted'] as const;
export type VotingStrategy = (typeof VOTING_STRATEGIES)[number];

export const STRATEGIES = [...VOTING_STRATEGIES, 'stacked'] as const;
export type Strategy = (typeof STRATEGIES)[number];
