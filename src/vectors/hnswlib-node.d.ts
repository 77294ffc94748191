// The package is absent where it could not be compiled, and halvec must build there too.
declare module 'hnswlib-node' {
  export interface HierarchicalNSW {
    initIndex(capacity: number, links: number, buildBreadth: number, seed: number): void;
    addPoint(point: number[], label: number): void;
    writeIndexSync(path: string): void;
  }
  const hnswlib: { HierarchicalNSW: new (metric: 'ip', dimensions: number) => HierarchicalNSW };
  export default hnswlib;
}
