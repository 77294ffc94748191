import fc from 'fast-check';

fc.configureGlobal({ seed: Number(process.env.HALVEC_SEED ?? 1) });
