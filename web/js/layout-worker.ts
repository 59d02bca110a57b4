// Lays a graph out with dagre, which takes seconds for a large one and so must not run in the page.

import { Graph, layout } from "@dagrejs/dagre";

export interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

/** An edge's size is that of its label. */
export interface Problem {
  nodes: Size[];
  edges: (Size & { from: number; to: number })[];
}

/** Each place is a centre. */
export interface Layout extends Size {
  nodes: Point[];
  edges: (Partial<Point> & { points: Point[] })[];
}

addEventListener("message", ({ data: { nodes, edges } }: MessageEvent<Problem>) => {
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ nodesep: 22, edgesep: 12, ranksep: 26, marginx: 24, marginy: 20 });
  nodes.forEach((node, index) => graph.setNode(`${index}`, node));
  edges.forEach((edge, index) => graph.setEdge(`${edge.from}`, `${edge.to}`, Object.assign(edge, { labelpos: "c" }), `${index}`));
  layout(graph);
  // dagre writes its results into the objects that it was given.
  postMessage({ ...graph.graph(), nodes, edges });
});
