import type { JSX } from "preact";
import type { Layout } from "../../state.ts";
import type { Inquiry } from "../inquiry.ts";
import type { Live } from "../live.ts";
import { ChooseThreshold } from "./choose.tsx";
import { Compare } from "./compare.tsx";
import { Hold } from "./hold.tsx";
import { CellRows } from "./rows.tsx";
import { ThresholdTable } from "./table.tsx";
import { Tabs } from "./tabs.tsx";
import { Slips, Weights } from "./weights.tsx";

export interface DepthProps {
  live: Live;
  inquiry: Inquiry;
  layout: Layout;
  arrange(change: Partial<Layout>): void;
}

export function Depth(props: DepthProps): JSX.Element {
  const { live, layout, arrange } = props;
  const { tab } = layout;
  return (
    <Tabs tab={tab} onTab={(tab) => arrange({ tab })}>
      {tab === "choose" && <ChooseThreshold live={live} />}
      {tab === "hold" && <Hold live={live} run={props.inquiry.validation} />}
      {tab === "compare" && <Compare {...props} />}
      {tab === "rows" && <CellRows live={live} cell={layout.cell} onCell={(cell) => arrange({ cell })} />}
      {tab === "weights" && (
        <div class="columns">
          <Weights live={live} />
          <Slips live={live} />
        </div>
      )}
      {tab === "table" && <ThresholdTable live={live} />}
    </Tabs>
  );
}
