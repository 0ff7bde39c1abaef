// The part of dygraphs that the page uses.
declare class Dygraph {
  constructor(element: HTMLElement, data: number[][], options: object);
  updateOptions(options: object): void;
  resize(): void;
  getArea(): { x: number; y: number; w: number; h: number };
  toDataXCoord(x: number): number;
  toDomXCoord(x: number): number;
  toDomYCoord(y: number): number;
}

// Newer than the TypeScript of Debian 12.
interface Path2D {
  roundRect(x: number, y: number, width: number, height: number, radius: number): void;
}
