import type { VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { drawChart, svgOf } from "../../shared/render/charts/draw.js";
import { figureOf } from "../../shared/render/charts/figure.js";
import type { Chart } from "../../shared/text/chart.js";
import { Card, type Children, Note } from "./blocks.js";
import { saveBlob } from "./downloads.js";

const COLOURS = Array.from({ length: 8 }, (_, at) => `var(--series-${at})`);

/** Draws again when the chart changes, and when its width does. */
function ChartBox({ chart }: { chart: Chart }): VNode {
  const box = useRef<HTMLDivElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const holder = box.current as HTMLDivElement;
    let width = 0;
    const draw = (): void => {
      if (holder.clientWidth === width || holder.clientWidth === 0) return;
      width = holder.clientWidth;
      const drawn = drawChart(chart, { document, width, colours: COLOURS, paper: "var(--surface)", id });
      const svg = svgOf(drawn, width, document);
      svg.setAttribute("aria-hidden", "true");
      holder.replaceChildren(svg);
    };
    draw();
    // To change the height within the observer's own call would be reported as a loop.
    const observer = new ResizeObserver(() => requestAnimationFrame(draw));
    observer.observe(holder);
    return () => observer.disconnect();
  }, [JSON.stringify(chart)]);
  return <div ref={box} class="chart" role="img" aria-label={`Chart: ${chart.title}`} />;
}

function save(chart: Chart): void {
  const text = new XMLSerializer().serializeToString(figureOf([chart], document));
  saveBlob(`${chart.name}.svg`, new Blob([text], { type: "image/svg+xml" }));
}

export function ChartCard({ chart, children }: Children & { chart: Chart }): VNode {
  const saving = (
    <button type="button" class="quiet" title="Download this chart" onClick={() => save(chart)}>
      SVG
    </button>
  );
  return (
    <Card title={chart.title} actions={saving}>
      <ChartBox chart={chart} />
      {chart.note && <Note>{chart.note}</Note>}
      {children}
    </Card>
  );
}

export const chartCards = (charts: Chart[]): VNode[] =>
  charts.map((chart) => <ChartCard key={chart.name} chart={chart} />);
