import type { Bridge } from '@preamble/contract';
import { mount } from '@preamble/ui';

declare const preamble: Bridge;

mount(document.getElementById('app') ?? document.body, preamble);
