/** Each feature registers its views, actions and slots when it is imported. */
import './shell';
import './start';
import './graph';
import './table';
import './claims';
import './matrix';
import './report';
import './source';
import './drift';
import './symbols';
import './draft';
// Before the review, so that on a proposal C and D are its own.
import './agent';
import './finds';
import './review';
import './conclusion';
import './walkthrough';
import './export';
import './palette';
import './library';
import './compare';
import './dossier';
import './records';
