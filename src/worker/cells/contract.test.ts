import { testWorldContract } from '#worker/runtime/testing/world-contract.ts';
import { player } from './testing/player.ts';

testWorldContract(player);
