" tickline for Vim 9 and Neovim. Tickline() gives the line, and starts the stream when it is first drawn.

let s:line = ''
" The highlight groups that have been defined since the colours last changed.
let s:groups = {}

function! Tickline() abort
  if !exists('s:has_started')
    let s:has_started = 1
    call timer_start(0, {_ -> s:Start()})
  endif
  return s:line
endfunction

function! s:Or(text, otherwise) abort
  return empty(a:text) ? a:otherwise : a:text
endfunction

function! s:Start() abort
  let program = s:Or(exepath('tickline'), exepath(expand('~/.local/bin/tickline')))
  if empty(program)
    return
  endif
  let command = [program, '--follow', '--for', 'vim', '--width', '60'] + get(g:, 'tickline_flags', [])
  let command += &encoding ==# 'utf-8' ? [] : ['--ascii']
  if has('nvim')
    let s:partial = ''
    call jobstart(command, {'on_stdout': {_, chunks, __ -> s:Gather(chunks)}, 'on_exit': {-> s:Show('')}})
  else
    let s:job = job_start(command, {'out_cb': {_, line -> s:Show(line)}, 'err_io': 'null', 'close_cb': {-> s:Show('')}})
  endif
endfunction

" Neovim hands over whatever has come, which may end in the middle of a line.
function! s:Gather(chunks) abort
  let lines = [s:partial .. a:chunks[0]] + a:chunks[1:]
  let s:partial = remove(lines, -1)
  if !empty(lines)
    call s:Show(lines[-1])
  endif
endfunction

function! s:Show(line) abort
  let s:line = a:line
  let names = '\v\%#\zsTickline(_(\x{6}_\d{1,3}|none_none)(_bold)?(_underline)?)?\ze#'
  call substitute(substitute(a:line, '%%', '', 'g'), names, '\=s:Define(submatch(0))', 'g')
  redrawstatus!
endfunction

" A group has the colours of the status line around it, and for its text the one in its name.
function! s:Define(group) abort
  if has_key(s:groups, a:group)
    return
  endif
  let s:groups[a:group] = 1
  let ground = synIDtrans(hlID(get(g:, 'tickline_ground', 'StatusLine')))
  let parts = split(a:group, '_')
  for [mode, color] in [['gui', '#' .. get(parts, 1, 'none')], ['cterm', get(parts, 2, 'none')]]
    let colors = {'fg': s:Or(synIDattr(ground, 'fg#', mode), 'NONE'), 'bg': s:Or(synIDattr(ground, 'bg#', mode), 'NONE')}
    let is_reversed = synIDattr(ground, 'reverse', mode)
    if color !~# 'none'
      let colors[is_reversed ? 'bg' : 'fg'] = color
    endif
    " Without nocombine, Neovim adds StatusLine's own attributes, and would reverse the tickers in lualine.
    let attributes = join(parts[3:] + (is_reversed ? ['reverse'] : []) + ['nocombine'], ',')
    execute 'highlight' a:group mode .. '=' .. attributes mode .. 'fg=' .. colors.fg mode .. 'bg=' .. colors.bg
  endfor
endfunction

augroup tickline
  autocmd!
  " After the timer, lualine has made its groups anew too.
  autocmd ColorScheme * let s:groups = {} | call timer_start(0, {_ -> s:Show(s:line)})
augroup END
