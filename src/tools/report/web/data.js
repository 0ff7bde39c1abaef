// What html.cpp writes into the page.

/**
 * @typedef {{headline: string, detail: string}} Verdict
 * @typedef {{title: string, paragraphs: string[], table: string[][]}} Section
 * @typedef {Record<'mean' | 'min' | 'p50' | 'p99' | 'max', ?number> & {source?: ?string}} Summary
 *
 * @typedef {object} Finding
 * @property {string} id
 * @property {'info' | 'warning' | 'critical'} severity
 * @property {?number} worst_frame
 * @property {string} title
 * @property {string} summary
 * @property {string} remedy
 *
 * @typedef {object} Hitch
 * @property {number} frame
 * @property {number} time_s
 * @property {number} length_ms
 * @property {?string} stage
 * @property {?boolean} seen
 * @property {?number} dropped_frames
 * @property {?number} recovery_ms
 * @property {number} refill_frames
 *
 * @typedef {object} Figures A run as `--json` prints it.
 * @property {string} label
 * @property {?string} file
 * @property {?string} display
 * @property {?number} refresh_hz
 * @property {?number} presented_fps
 * @property {?number} displayed_fps
 * @property {?number} with_generated_fps
 * @property {{reason: ?string}} limit
 * @property {Record<string, Summary>} telemetry
 * @property {?number} vblanks
 * @property {?number} missed_vblanks
 * @property {Summary} latency_ms
 * @property {Summary} animation_error_ms
 * @property {Summary} frame_time_ms
 * @property {{percentile: ?number, worst_mean: ?number}} low_1pct_fps
 * @property {{count: ?number, absorbed: ?number, longest_ms: ?number, list: ?Hitch[]}} hitches
 * @property {?number} faults
 * @property {Finding[]} findings
 * @property {string[]} notes
 *
 * @typedef {object} PackedRun Each long array is the id of the element that holds it.
 * @property {Figures} figures
 * @property {Verdict} verdict
 * @property {boolean} healthy
 * @property {boolean} sampled
 * @property {boolean} judgedByFlips
 * @property {string} limitedBy
 * @property {Record<string, string>} sources Of the columns that tools measure in different ways.
 * @property {string} blindSpots
 * @property {Section[]} sections
 * @property {?string} timeSteps
 * @property {Record<string, ?string>} columns The frames' times, and each sensor by its key.
 * @property {(?string)[]} faultyFrames For each finding.
 * @property {{seen: ?string, absorbed: ?string}} hitchFrames
 * @property {{names: string[], labels: string[], slices: ?string}} lanes
 *
 * @typedef {object} Group As `--json` prints it.
 * @property {string} label
 * @property {number[]} runs
 * @property {?string} baseline
 * @property {?string} outcome
 * @property {Record<string, {mean: ?number, margin: ?number, difference: ?{outcome: ?string}}>} figures
 *
 * @typedef {object} StandingsRow
 * @property {string} key
 * @property {string} title
 * @property {boolean} comparesAll
 * @property {{value: string, difference: string}[]} cells For each group.
 *
 * @typedef {{groups: Group[], outcomes: string[], rows: StandingsRow[], method: string}} Standings
 *
 * @typedef {object} Report
 * @property {string} title
 * @property {Verdict} verdict
 * @property {string[]} breaches
 * @property {Standings} standings
 * @property {{key: string, label: string, unit: string, decimals: number}[]} sensors
 * @property {string[]} cautions
 * @property {string[][]} table
 * @property {Section[]} sections
 * @property {PackedRun[]} runs
 *
 * @typedef {object} Slice As in slices.hpp, with times in seconds.
 * @property {number} frame
 * @property {number} begin
 * @property {number} end
 * @property {number} lane
 * @property {number} row
 * @property {string} kind
 * @property {string} label
 * @property {?{lane: number, frame: number, time: number}} cause
 */
